//! A value of any type, from what is given: through references, pointers, traits and collections.

use super::writer::Writer;
use crate::find::arguments::{Given, Pool, Stuff};
use crate::find::roles::{Kind, Shape};
use crate::model::names::{COLOR, FUZZ, TIME};
use crate::model::words::says;
use crate::rust::source::{Slot, Ty};

/// What goes behind a type's references and pointers.
type Core<'w, 'a> = &'w mut dyn FnMut(&mut Writer<'a>, &Ty) -> Option<String>;

impl<'a> Writer<'a> {
    /// With nothing given, it is built from the pool if it can be, and made up if not.
    pub(super) fn argument(
        &mut self,
        slot: &Slot,
        given: Option<Given>,
        pool: &mut Pool,
    ) -> Option<String> {
        let ty = &slot.ty;
        match (given, self.cast.kind(ty)) {
            (Some(given @ Given { stuff: Stuff::Made(_), .. }), _) if ty.optional().is_some() => {
                let slot = Slot { name: String::new(), ty: ty.optional()?.clone() };
                Some(format!("Some({})", self.argument(&slot, Some(given), pool)?))
            }
            (Some(Given { stuff: Stuff::Made(_), code, .. }), _) => Some(match ty {
                Ty::Reference(_, is_mut) => format!("&{}{code}", if *is_mut { "mut " } else { "" }),
                _ if code.starts_with('(') => format!("{code}.clone()"),
                _ => code,
            }),
            (Some(Given { stuff: Stuff::Paper, code, .. }), _) => Some(format!("&mut {code}")),
            (Some(given), _) => {
                self.wrapped(ty, &mut |writer, core| writer.made_from(core, &given, pool))
            }
            // The second book's rays and cameras have a time, which changes nothing here.
            (None, _) if says(&slot.name, TIME) && self.cast.kind(ty) != Kind::Other => {
                let mut times =
                    Pool::of(["0.0", "1.0"].map(|time| Given::plain(Kind::Number, time, "")));
                let end = times.0[usize::from(says(&slot.name, "1|end|close|max"))].clone();
                let slot = Slot { name: String::new(), ty: ty.clone() };
                self.argument(&slot, (self.cast.kind(ty) != Kind::Range).then_some(end), &mut times)
            }
            (None, Kind::Generator) => self.generator(ty),
            (None, Kind::Range) => self.wrapped(ty, &mut |writer, core| writer.range(core, pool)),
            (None, Kind::Other) if self.is_buildable(ty) => {
                let before = pool.taken();
                let built = self.wrapped(ty, &mut |writer, core| writer.build(core, 0, pool));
                self.is_guess |= pool.taken() == before && !self.cast.source.fields(ty).is_empty();
                built
            }

            (None, _) => self.blank(ty),
        }
    }

    fn is_buildable(&self, ty: &Ty) -> bool {
        let is_struct = self.cast.source.type_of(ty).is_some_and(|found| found.is_struct());
        is_struct && ty.optional().is_none() && !self.cast.is_material(ty)
    }

    /// Puts every reference, pointer, cell and `Option` around the core.
    fn wrapped(&mut self, ty: &Ty, core: Core<'_, 'a>) -> Option<String> {
        let code = match ty {
            Ty::Reference(inner, is_mut) => {
                let slice = if matches!(**inner, Ty::Array(_, None)) { "[..]" } else { "" };
                let start = if *is_mut { "&mut " } else { "&" };
                let kept = format!("keep({})", self.wrapped(inner, core)?);
                if slice.is_empty() {
                    format!("{start}*{kept}")
                } else {
                    format!("{start}{kept}{slice}")
                }
            }
            Ty::Foreign(path, _) => match (ty.pointee().or(ty.in_cell()), ty.optional()) {
                (Some(inner), _) => format!("{path}::new({})", self.wrapped(inner, core)?),
                (_, Some(inner)) => return Some(format!("Some({})", self.wrapped(inner, core)?)),
                _ => return core(self, ty),
            },
            _ => return core(self, ty),
        };
        let is_erased = matches!(ty.core(), Ty::Dynamic(_)) && ty.in_cell().is_none();
        Some(if is_erased { format!("({code} as {})", self.written(ty)) } else { code })
    }

    pub fn made_from(&mut self, ty: &Ty, given: &Given, pool: &mut Pool) -> Option<String> {
        let code = &given.code;
        match (&given.stuff, ty) {
            (Stuff::Plain(Kind::Vector), _) => {
                self.conversions.to_vector(self, ty).map(|to| format!("{to}({code})"))
            }
            (Stuff::Plain(Kind::Ray), _) => {
                self.conversions.to_ray(self, ty).map(|to| format!("{to}({code})"))
            }
            (Stuff::Plain(Kind::Flag), _) => Some(code.clone()),
            (Stuff::Plain(_), Ty::Generic(..)) => {
                Some(format!("({code}) as {}", self.conversions.float_for(self, ty)))
            }
            (Stuff::Plain(_), _) => Some(format!("({code}) as {}", self.written(ty))),
            (Stuff::Balls, _) => self.world(ty, given, pool),
            (Stuff::Ball, _) => self.holder(ty, self.cast.sphere?, given),
            _ => self.holder(ty, self.material?, given),
        }
    }

    /// The shape itself, or the trait object, variant or struct that has it inside.
    fn holder(&mut self, ty: &Ty, shape: Shape, given: &Given) -> Option<String> {
        let holds = |ty: &Ty| self.cast.holds(ty, shape.id) && !self.cast.is_list(ty);
        let Some(id) = ty.id() else {
            let implementors = self.cast.source.implementors(ty.bounds()).into_iter();
            let nearest = implementors
                .filter(|ty| ty.id().is_some() && holds(ty))
                .min_by_key(|ty| ty.id() != Some(shape.id));
            let unbound = ty.bounds().is_empty().then(|| &self.cast.source.types[shape.id].ty);
            return self.holder(nearest.or(unbound)?, shape, given);
        };
        if id == shape.id {
            return if given.stuff == Stuff::Ball {
                self.sphere(ty, shape)
            } else {
                self.new_material(ty, shape)
            };
        }
        let nearness = |variant: &usize| {
            let fields = self.cast.source.fields_of(ty, *variant);
            fields
                .iter()
                .filter(|field| holds(&field.ty))
                .map(|field| field.ty.core().id() != Some(shape.id))
                .min()
        };
        let variants = 0..self.cast.source.types[id].variants.len();
        let variant =
            variants.filter(|variant| nearness(variant).is_some()).min_by_key(nearness)?;
        let mut own = Pool::of([
            Given::new(given.stuff.clone(), "ball"),
            Given::new(Stuff::Material, "ball"),
        ]);
        self.build(ty, variant, &mut own)
    }

    fn sphere(&mut self, ty: &Ty, shape: Shape) -> Option<String> {
        let mut own = Pool::of([
            Given::plain(Kind::Vector, "ball.center", "center|centre|origin|pos|position"),
            Given::plain(Kind::Number, "ball.radius", "radius|r"),
            Given::named(Kind::Vector, "ball.color", COLOR),
            Given::new(Stuff::Material, "ball"),
        ]);
        self.object(ty, shape, &mut own)
            .filter(|_| own.gave("ball.center") && own.gave("ball.radius"))
    }

    fn new_material(&mut self, ty: &Ty, shape: Shape) -> Option<String> {
        let color = Given::plain(Kind::Vector, "ball.color", COLOR);
        let mut own = match self.cast.materials.iter().position(|material| *material == Some(shape))
        {
            Some(0) => Pool::of([color]),
            Some(1) => Pool::of([color, Given::plain(Kind::Number, "ball.fuzz", FUZZ)]),
            _ => Pool::of([
                Given::plain(Kind::Number, "ball.index", "index|ir|ior|idx|refraction|eta"),
                Given::named(Kind::Vector, "[1.0; 3]", COLOR),
                Given::named(Kind::Number, "0.0", FUZZ),
            ]),
        };
        let material = self.object(ty, shape, &mut own)?;
        self.is_guess |= !own.0[0].is_taken;
        self.has_fuzz |= own.gave("ball.fuzz");
        self.has_material = true;
        Some(material)
    }

    fn world(&mut self, ty: &Ty, given: &Given, pool: &mut Pool) -> Option<String> {
        if let Some(element) = ty.element() {
            let slot = Slot { name: String::new(), ty: element.clone() };
            let one = self.argument(&slot, Some(Given::new(Stuff::Ball, "ball")), pool)?;
            let collection = if let Ty::Foreign(path, _) = ty { path } else { "Vec" };
            return Some(format!("balls.iter().map(|&ball| {one}).collect::<{collection}<_>>()"));
        }
        if ty.id().is_none() {
            return self.wrapped(self.list?, &mut |writer, core| writer.world(core, given, pool));
        }
        let variants = 0..self.cast.source.type_of(ty)?.variants.len();
        let has_world = |variant: &usize| {
            self.cast
                .source
                .fields_of(ty, *variant)
                .iter()
                .any(|field| given.suits(&field.ty, self.cast))
        };
        let variant = variants.into_iter().find(has_world)?;
        pool.0.push(Given { is_taken: false, ..given.clone() });
        let (at, world) = (pool.0.len() - 1, self.build(ty, variant, pool));
        world.filter(|_| pool.0[at].is_taken)
    }

    fn range(&mut self, ty: &Ty, pool: &mut Pool) -> Option<String> {
        if ty.id().is_some() {
            return self.build(ty, 0, pool);
        }
        let mut end = || {
            pool.take(|given| given.goes_by_order && given.stuff == Stuff::Plain(Kind::Number))
                .map(|given| given.code)
        };
        let (min, max) = (end()?, end()?);
        let float = self.conversions.float_for(self, ty.arguments().first().unwrap_or(ty));
        Some(match ty {
            Ty::Tuple(_) => format!("({min} as _, {max} as _)"),
            _ if ty.bounds().iter().any(|bound| bound.foreign_name().starts_with("Fn")) => {
                format!("move |t: {float}| {min} < t as f64 && (t as f64) < {max}")
            }
            _ if ty.foreign_name() == "RangeInclusive" => {
                format!("(({min} as {float})..=({max} as {float}))")
            }
            _ => format!("(({min} as {float})..({max} as {float}))"),
        })
    }

    /// One that is lent lives on from call to call, in case it always starts from the same seed.
    fn generator(&mut self, ty: &Ty) -> Option<String> {
        let (Ty::Reference(inner, _), []) = (ty, &self.under_way[..]) else {
            return self.wrapped(ty, &mut Writer::new_generator);
        };
        let new = self.wrapped(inner, &mut Writer::new_generator)?;
        Some(format!("&mut *remember((), || ::std::cell::RefCell::new({new})).borrow_mut()"))
    }

    fn new_generator(&mut self, ty: &Ty) -> Option<String> {
        let own = self
            .cast
            .source
            .implementors(ty.bounds())
            .first()
            .copied()
            .filter(|own| own.id().is_some());
        let mentions =
            |word| self.cast.source.functions.iter().any(|function| function.body.has(word));
        match own.unwrap_or(ty) {
            own @ Ty::Own(..) => {
                let was_guess = self.is_guess;
                let made = self.build(
                    own,
                    0,
                    &mut Pool::of([Given::plain(Kind::Count, "seed()", "seed")]),
                );
                self.is_guess = was_guess;
                made
            }
            Ty::Foreign(path, _) if path.starts_with("::fastrand") => {
                Some(format!("{path}::new()"))
            }
            Ty::Foreign(path, _) if !path.ends_with("ThreadRng") => {
                Some(format!("<{path} as ::rand::SeedableRng>::seed_from_u64(seed())"))
            }
            _ if mentions("thread_rng") => Some("::rand::thread_rng()".into()),
            _ => Some("::rand::rngs::ThreadRng::default()".into()),
        }
    }

    /// A value that is about to be overwritten, or that nothing reads.
    pub(super) fn harmless_blank(&mut self, ty: &Ty) -> Option<String> {
        let (was_guess, blank) = (self.is_guess, self.blank(ty));
        self.is_guess = was_guess;
        blank
    }

    /// Zero, or the nearest thing to it.
    pub(super) fn blank(&mut self, ty: &Ty) -> Option<String> {
        if ty.optional().is_some() {
            return Some("None".into());
        }
        self.wrapped(ty, &mut |writer, core| {
            let zero = match writer.cast.kind(core) {
                kind @ (Kind::Number | Kind::Count) => Given::plain(kind, "0", ""),
                Kind::Vector => Given::plain(Kind::Vector, "[0.0; 3]", ""),
                Kind::Ray => Given::plain(Kind::Ray, "Line::new([0.0; 3], [0.0, 0.0, -1.0])", ""),
                Kind::Flag => Given::plain(Kind::Flag, "false", ""),
                _ => return writer.blank_object(core),
            };
            writer.is_guess = true;
            writer.made_from(core, &zero, &mut Pool::default())
        })
    }

    fn blank_object(&mut self, ty: &Ty) -> Option<String> {
        if self.cast.is_material(ty) && self.material.is_some() {
            let material =
                self.made_from(ty, &Given::new(Stuff::Material, "ball"), &mut Pool::default())?;
            return Some(format!("{{ let ball = Ball::GREY; {material} }}"));
        }
        match self.cast.source.type_of(ty) {
            Some(found) if !found.variants.is_empty() => {
                self.is_guess = true;
                self.build(ty, 0, &mut Pool::default())
            }
            _ => {
                // A name or a texture inside an object seldom matters. An argument does.
                self.is_guess |= self.under_way.is_empty();
                Some("Default::default()".into())
            }
        }
    }
}
