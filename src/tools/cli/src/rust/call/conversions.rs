//! The small functions that turn plain numbers into the learner's vectors and rays, and back.

use super::state::{Conversions, Rust};
use crate::find::{Argument, Arguments, Roles, Value, Writer};
use crate::model::names::{COMPONENTS, DIRECTION, Kind, ORIGIN};
use crate::model::{Func, Ty};

/// The value as an `f64`, a `bool`, a `Triple` or a `Line`.
pub fn plain(writer: &Writer<Rust>, Value { code, ty, .. }: &Value) -> Option<String> {
    let (conversions, star) =
        (&writer.language.conversions, if matches!(ty, Ty::Reference(..)) { "*" } else { "" });
    match writer.roles.kind(ty) {
        Kind::Number | Kind::Count => Some(format!("{star}{code} as f64")),
        Kind::Flag => Some(format!("{star}{code}")),
        Kind::Vector => Some(format!("{}(&{code})", conversions.of_vector(writer, ty.core())?)),
        Kind::Ray => Some(format!("{}(&{code})", conversions.of_ray(writer, ty.core())?)),
        _ => None,
    }
}

impl Conversions {
    pub fn to_vector(&self, writer: &Writer<Rust>, ty: &Ty) -> Option<String> {
        let (ty, roles) = (&self.concrete(writer.roles, ty), writer.roles);
        let (parts, written) = (roles.program.parts(ty), writer.spelled(ty));
        let numbers = ["x", "y", "z"].map(|axis| format!("{axis} as _")).join(", ");
        let body = match (Self::vector_constructor(roles, ty), ty, &parts[..]) {
            (Some((_, new)), ..)
                if new.parameters.iter().all(|p| matches!(p.ty, Ty::Generic(..)))
                    && ty.arguments().is_empty() =>
            {
                format!("{}(x, y, z)", new.path)
            }
            (Some((_, new)), ..) => format!("{}({numbers})", new.path),
            (_, Ty::Foreign(..), _) => format!("<{written}>::new({numbers})"),
            (_, Ty::Array(..), _) => format!("[{numbers}]"),
            (_, Ty::Tuple(_), _) => format!("({numbers})"),
            (_, _, [inner]) => format!(
                "{} {{ {}: {}([x, y, z]) }}",
                roles.program.type_of(ty)?.path,
                inner.name,
                self.to_vector(writer, &inner.ty)?
            ),
            (_, _, [x, y, z]) => format!(
                "{} {{ {}: x as _, {}: y as _, {}: z as _ }}",
                roles.program.type_of(ty)?.path,
                x.name,
                y.name,
                z.name
            ),
            _ => return None,
        };
        Some(self.keep("to", writer, ty, &format!("([x, y, z]: Triple) -> {written} {{ {body} }}")))
    }

    /// The plain one that takes x, y and z, as opposed to one from angles or from bytes.
    pub fn vector_constructor<'a>(roles: &Roles<'a>, ty: &Ty) -> Option<(usize, &'a Func)> {
        roles.program.functions_of(ty).find(|(_, new)| {
            let is_plain = ["new", "of", "from", "xyz", "create", "make"].contains(&&*new.name)
                && new.of_trait.is_none();
            is_plain && roles.kinds.inputs(new) == [Kind::Number; 3] && new.output.id() == ty.id()
        })
    }

    pub fn of_vector(&self, writer: &Writer<Rust>, ty: &Ty) -> Option<String> {
        let ty = &self.concrete(writer.roles, ty);
        let whole = Value { name: String::new(), code: "v".into(), ty: ty.clone() };
        let three = |values: [Option<Value>; 3]| {
            let numbers: Option<Vec<String>> =
                values.iter().map(|value| plain(writer, value.as_ref()?)).collect();
            Some(format!("[{}]", numbers?.join(", ")))
        };
        let by_name = three(COMPONENTS.map(|names| writer.member(&whole, Kind::Number, names)));
        let body = match &writer.program.parts(ty)[..] {
            _ if by_name.is_some() => by_name?,
            [] => "[v.x as f64, v.y as f64, v.z as f64]".into(),
            [inner] => plain(writer, &writer.field(&whole, inner.clone()))?,
            parts => {
                three([0, 1, 2].map(|axis| Some(writer.field(&whole, parts.get(axis)?.clone()))))?
            }
        };
        Some(self.keep(
            "of",
            writer,
            ty,
            &format!("(v: &{}) -> Triple {{ {body} }}", writer.spelled(ty)),
        ))
    }

    pub fn to_ray(&self, writer: &Writer<Rust>, ty: &Ty) -> Option<String> {
        let ty = &self.concrete(writer.roles, ty);
        let (body, _) = Self::new_ray(writer, ty)?;
        let found = writer.program.type_of(ty)?;
        let arguments = ty.arguments().iter().map(|argument| writer.spelled(argument));
        let arguments: Vec<String> =
            vec!["'static".to_owned(); found.lifetimes].into_iter().chain(arguments).collect();
        let written = if arguments.is_empty() {
            found.path.clone()
        } else {
            format!("{}<{}>", found.path, arguments.join(", "))
        };
        Some(self.keep("to", writer, ty, &format!("(line: Line) -> {written} {{ {body} }}")))
    }

    /// The code, and the constructor that it calls.
    pub fn new_ray(writer: &Writer<Rust>, ty: &Ty) -> Option<(String, Option<usize>)> {
        let conversions = writer.language.conversions.clone();
        let mut own = Writer::new(writer.roles, Rust { conversions, under_way: Vec::new() });
        let (mut offered, end) =
            (Arguments::for_ray("line"), "[0, 1, 2].map(|i| line.origin[i] + line.direction[i])");
        offered.0.push(Argument::named(Kind::Vector, end, "to|target|destination|end"));
        let code =
            own.build(ty, 0, &mut offered).filter(|_| offered.taken() >= 2 && !own.is_guess)?;
        Some((code, own.makers.first().map(|maker| maker.0)))
    }

    pub fn of_ray(&self, writer: &Writer<Rust>, ty: &Ty) -> Option<String> {
        let ty = &self.concrete(writer.roles, ty);
        let whole = Value { name: String::new(), code: "ray".into(), ty: ty.clone() };
        let mut vectors = writer
            .program
            .parts(ty)
            .into_iter()
            .filter(|part| writer.roles.kind(&part.ty) == Kind::Vector);
        let [origin, direction] = [ORIGIN, DIRECTION].map(|names| {
            let in_order = vectors.next().map(|field| writer.field(&whole, field));
            plain(writer, &writer.member(&whole, Kind::Vector, names).or(in_order)?)
        });
        let text = format!(
            "(ray: &{}) -> Line {{ Line::new({}, {}) }}",
            writer.spelled(ty),
            origin?,
            direction?
        );
        Some(self.keep("of", writer, ty, &text))
    }

    /// What a generic number is: the same as in the types that share its name, or else the usual.
    pub fn float_for(&self, writer: &Writer<Rust>, ty: &Ty) -> String {
        let program = writer.program;
        let fields = program
            .types
            .iter()
            .flat_map(|found| &found.variants)
            .flat_map(|variant| &variant.fields);
        let is_alike =
            |other: &Ty| matches!((other, ty), (Ty::Generic(a, _), Ty::Generic(b, _)) if a == b);
        let mut sharing =
            fields.map(|field| &field.ty).filter(|other| other.arguments().iter().any(is_alike));
        let vector = sharing.find(|other| writer.roles.kind(other) == Kind::Vector);
        let own = vector
            .and_then(|vector| self.concrete(writer.roles, vector).arguments().first().cloned());
        writer.spelled(&match ty {
            Ty::Float(_) => ty.clone(),
            _ => own.unwrap_or_else(|| usual_float(writer.roles)),
        })
    }

    /// A generic vector or ray, with the numbers that the learner uses it with.
    pub fn concrete(&self, roles: &Roles, ty: &Ty) -> Ty {
        let is_settled =
            |ty: &Ty| ty.arguments().iter().all(|argument| !matches!(argument, Ty::Generic(..)));
        let Some(id) = ty.id().filter(|_| !is_settled(ty)) else { return ty.clone() };
        let used =
            mentioned(roles).find(|other| other.id() == Some(id) && is_settled(other)).cloned();
        used.unwrap_or_else(|| Ty::Own(id, vec![usual_float(roles); ty.arguments().len()]))
    }

    fn keep(&self, verb: &str, writer: &Writer<Rust>, ty: &Ty, text: &str) -> String {
        let (mut named, written) = (self.named.borrow_mut(), writer.spelled(ty));
        let stem = Some(writer.program.name_of(ty).to_lowercase())
            .filter(|stem| !stem.is_empty())
            .unwrap_or("triple".into());
        let entry = format!("{stem} {written}");
        if !named.contains(&entry) {
            named.push(entry.clone());
        }
        let namesakes = named
            .iter()
            .take_while(|other| **other != entry)
            .filter(|other| other.starts_with(&format!("{stem} ")));
        let name = format!("{verb}_{stem}{}", "_".repeat(namesakes.count()));
        self.written.borrow_mut().insert(name.clone(), format!("fn {name}{text}"));
        name
    }
}

/// Every type in a signature or a field.
fn mentioned<'a>(roles: &Roles<'a>) -> impl Iterator<Item = &'a Ty> {
    let program = roles.program;
    let parameters = program.functions.iter().flat_map(|function| &function.parameters);
    let fields =
        program.types.iter().flat_map(|found| &found.variants).flat_map(|variant| &variant.fields);
    let outputs = program.functions.iter().map(|function| &function.output);
    parameters.chain(fields).map(|variable| &variable.ty).chain(outputs).map(Ty::core)
}

fn usual_float(roles: &Roles) -> Ty {
    let count = |name: &&str| {
        mentioned(roles).filter(|ty| matches!(ty, Ty::Float(own) if own == name)).count()
    };
    Ty::Float(["f32", "f64"].into_iter().max_by_key(count).unwrap_or_default().into())
}
