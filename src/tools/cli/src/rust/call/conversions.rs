//! The small functions that turn plain numbers into the learner's vectors and rays, and back.

use super::writer::{Conversions, Value, Writer};
use crate::find::arguments::{Given, Pool};
use crate::find::roles::{Cast, Kind};
use crate::model::names::{DIRECTION, ORIGIN};
use crate::rust::source::{Func, Ty};

/// What the getters of a vector's three components are called.
pub const COMPONENTS: [&str; 3] = ["x|r|red", "y|g|green", "z|b|blue"];

impl Conversions {
    pub fn to_vector(&self, writer: &Writer, ty: &Ty) -> Option<String> {
        let (ty, cast) = (&self.concrete(writer.cast, ty), writer.cast);
        let (parts, written) = (cast.parts(ty), writer.written(ty));
        let numbers = ["x", "y", "z"].map(|axis| format!("{axis} as _")).join(", ");
        let body = match (Self::vector_constructor(cast, ty), ty, &parts[..]) {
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
                cast.source.type_of(ty)?.path,
                inner.name,
                self.to_vector(writer, &inner.ty)?
            ),
            (_, _, [x, y, z]) => format!(
                "{} {{ {}: x as _, {}: y as _, {}: z as _ }}",
                cast.source.type_of(ty)?.path,
                x.name,
                y.name,
                z.name
            ),
            _ => return None,
        };
        Some(self.keep("to", writer, ty, &format!("([x, y, z]: Triple) -> {written} {{ {body} }}")))
    }

    /// The plain one that takes x, y and z, as opposed to one from angles or from bytes.
    pub fn vector_constructor<'a>(cast: &Cast<'a>, ty: &Ty) -> Option<(usize, &'a Func)> {
        cast.source.functions_of(ty).find(|(_, new)| {
            let is_plain = ["new", "of", "from", "xyz", "create", "make"].contains(&&*new.name)
                && new.of_trait.is_none();
            is_plain && cast.inputs(new) == [Kind::Number; 3] && new.output.id() == ty.id()
        })
    }

    pub fn of_vector(&self, writer: &Writer, ty: &Ty) -> Option<String> {
        let ty = &self.concrete(writer.cast, ty);
        let whole = Value { name: String::new(), code: "v".into(), ty: ty.clone() };
        let three = |values: [Option<Value>; 3]| {
            let numbers: Option<Vec<String>> =
                values.iter().map(|value| writer.plain(value.as_ref()?)).collect();
            Some(format!("[{}]", numbers?.join(", ")))
        };
        let by_name = three(COMPONENTS.map(|names| writer.member(&whole, Kind::Number, names)));
        let body = match &writer.cast.parts(ty)[..] {
            _ if by_name.is_some() => by_name?,
            [] => "[v.x as f64, v.y as f64, v.z as f64]".into(),
            [inner] => writer.plain(&whole.field(inner.clone()))?,
            parts => three([0, 1, 2].map(|axis| Some(whole.field(parts.get(axis)?.clone()))))?,
        };
        Some(self.keep(
            "of",
            writer,
            ty,
            &format!("(v: &{}) -> Triple {{ {body} }}", writer.written(ty)),
        ))
    }

    pub fn to_ray(&self, writer: &Writer, ty: &Ty) -> Option<String> {
        let ty = &self.concrete(writer.cast, ty);
        let (body, _) = Self::new_ray(writer, ty)?;
        let found = writer.cast.source.type_of(ty)?;
        let arguments = ty.arguments().iter().map(|argument| writer.written(argument));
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
    pub fn new_ray(writer: &Writer, ty: &Ty) -> Option<(String, Option<usize>)> {
        let mut own = Writer::new(writer.cast, writer.conversions, None);
        let mut pool = Pool::of([
            Given::plain(Kind::Vector, "line.origin", ORIGIN),
            Given::plain(Kind::Vector, "line.direction", DIRECTION),
            Given::named(
                Kind::Vector,
                "[0, 1, 2].map(|i| line.origin[i] + line.direction[i])",
                "to|target|destination|end",
            ),
        ]);
        let code = own.build(ty, 0, &mut pool).filter(|_| pool.taken() >= 2 && !own.is_guess)?;
        Some((code, own.makers.first().map(|maker| maker.0)))
    }

    pub fn of_ray(&self, writer: &Writer, ty: &Ty) -> Option<String> {
        let ty = &self.concrete(writer.cast, ty);
        let whole = Value { name: String::new(), code: "ray".into(), ty: ty.clone() };
        let mut vectors = writer
            .cast
            .parts(ty)
            .into_iter()
            .filter(|part| writer.cast.kind(&part.ty) == Kind::Vector);
        let [origin, direction] = [ORIGIN, DIRECTION].map(|names| {
            let in_order = vectors.next().map(|field| whole.field(field));
            writer.plain(&writer.member(&whole, Kind::Vector, names).or(in_order)?)
        });
        let text = format!(
            "(ray: &{}) -> Line {{ Line::new({}, {}) }}",
            writer.written(ty),
            origin?,
            direction?
        );
        Some(self.keep("of", writer, ty, &text))
    }

    pub fn ray_getters(writer: &Writer, ty: &Ty) -> impl Iterator<Item = usize> {
        [ORIGIN, DIRECTION]
            .map(|names| writer.getter(ty, Kind::Vector, names))
            .into_iter()
            .flatten()
    }

    /// What a generic number is: the same as in the types that share its name, or else the usual.
    pub fn float_for(&self, writer: &Writer, ty: &Ty) -> String {
        let source = writer.cast.source;
        let fields = source
            .types
            .iter()
            .flat_map(|found| &found.variants)
            .flat_map(|variant| &variant.fields);
        let is_alike =
            |other: &Ty| matches!((other, ty), (Ty::Generic(a, _), Ty::Generic(b, _)) if a == b);
        let mut sharing =
            fields.map(|field| &field.ty).filter(|other| other.arguments().iter().any(is_alike));
        let vector = sharing.find(|other| writer.cast.kind(other) == Kind::Vector);
        let own = vector
            .and_then(|vector| self.concrete(writer.cast, vector).arguments().first().cloned());
        writer.written(&match ty {
            Ty::Float(_) => ty.clone(),
            _ => own.unwrap_or_else(|| usual_float(writer.cast)),
        })
    }

    /// A generic vector or ray, with the numbers that the learner uses it with.
    pub fn concrete(&self, cast: &Cast, ty: &Ty) -> Ty {
        let is_settled =
            |ty: &Ty| ty.arguments().iter().all(|argument| !matches!(argument, Ty::Generic(..)));
        let Some(id) = ty.id().filter(|_| !is_settled(ty)) else { return ty.clone() };
        let used =
            mentioned(cast).find(|other| other.id() == Some(id) && is_settled(other)).cloned();
        used.unwrap_or_else(|| Ty::Own(id, vec![usual_float(cast); ty.arguments().len()]))
    }

    fn keep(&self, verb: &str, writer: &Writer, ty: &Ty, text: &str) -> String {
        let (mut named, written) = (self.named.borrow_mut(), writer.written(ty));
        let stem = Some(writer.cast.name(ty).to_lowercase())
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
fn mentioned<'a>(cast: &Cast<'a>) -> impl Iterator<Item = &'a Ty> {
    let source = cast.source;
    let parameters = source.functions.iter().flat_map(|function| &function.parameters);
    let fields =
        source.types.iter().flat_map(|found| &found.variants).flat_map(|variant| &variant.fields);
    let outputs = source.functions.iter().map(|function| &function.output);
    parameters.chain(fields).map(|slot| &slot.ty).chain(outputs).map(Ty::core)
}

fn usual_float(cast: &Cast) -> Ty {
    let count = |name: &&str| {
        mentioned(cast).filter(|ty| matches!(ty, Ty::Float(own) if own == name)).count()
    };
    Ty::Float(["f32", "f64"].into_iter().max_by_key(count).unwrap_or_default().into())
}
