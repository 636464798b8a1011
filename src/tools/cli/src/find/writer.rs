//! The code of one test as it is being written, and what a language must supply to write it.

use super::arguments::{Argument, Arguments};
use super::roles::{Roles, TypeVariant};
use crate::model::{Program, Ty, Variable};

/// Something that a call has given back.
#[derive(Clone)]
pub struct Value {
    /// The name of its field or its parameter, if it has one.
    pub name: String,
    /// The expression that reaches it.
    pub code: String,
    pub ty: Ty,
}

/// What a test hands to its cases. Each string is an expression of plain numbers.
#[derive(Clone)]
pub enum Answer {
    /// A number, a flag, a `Triple` or a `Line`.
    Plain(String),
    /// A `Triple`, from its three numbers.
    Vector([String; 3]),
    /// A `Line`, from its origin and its direction.
    Ray([String; 2]),
    /// Whether a sphere was hit.
    IsHit(String),
    /// The `t` of a hit, which is a miss unless it is positive.
    Root(String),
    /// A hit record. A part is `None` if the learner's record lacks it.
    Hit {
        t: Option<String>,
        point: Option<String>,
        normal: Option<String>,
        front_face: Option<String>,
    },
    /// The answers of a call that might also have given nothing, such as a miss.
    Found(Vec<Answer>),
    /// A colour's text. Whatever the call has printed comes before it.
    Text(Option<String>),
}

/// Writes one test in the language `L`, and notes what the finder needs to know about that code.
#[derive(Clone)]
pub struct Writer<'a, L> {
    pub program: &'a Program,
    pub roles: &'a Roles<'a>,
    pub language: L,
    /// The test's statements so far.
    pub lines: Vec<String>,
    /// What its spheres are made of.
    pub material: Option<TypeVariant>,
    /// The type that stands for a whole world where a trait or a base class is asked for.
    pub list: Option<&'a Ty>,
    /// The constructors and setters that it calls, each with the index of the type that it makes.
    pub makers: Vec<(usize, usize)>,
    /// The functions that it calls for their results.
    pub called: Vec<usize>,
    /// Whether some value had to be made up, so that a failure would prove nothing.
    pub is_guess: bool,
    /// Whether it has made a material.
    pub has_material: bool,
    /// Whether it has given a material a fuzz.
    pub has_fuzz: bool,
    /// Whether it may end early with no result.
    pub can_fail: bool,
    /// Whether its result is only printed, so that just the driver can see it.
    pub is_printed: bool,
}

/// How calls are written in one language. `None` always means that we see no way to write it.
pub trait Language: Clone {
    /// Calls a function with some of these arguments, and gives all that it returns or fills in.
    fn call(
        writer: &mut Writer<Self>,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Vec<Value>>;

    /// Calls a function that writes, prints or returns a colour's three numbers.
    fn call_for_text(
        writer: &mut Writer<Self>,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Answer>;

    /// Makes an object such as a camera for this parameter, from its settings. It is the same object
    /// for as long as the expression `key` has the same value.
    fn set_up(
        writer: &mut Writer<Self>,
        parameter: &Variable,
        key: &str,
        settings: &mut Arguments,
    ) -> Option<Argument>;

    /// The argument as a value of this type.
    fn convert(writer: &mut Writer<Self>, argument: &Argument, ty: &Ty) -> Option<String>;

    /// The value as a number, a flag, a `Triple` or a `Line`.
    fn plain(writer: &Writer<Self>, value: &Value) -> Option<String>;

    /// The constructor and the getters that `convert` and `plain` use for this vector or ray type.
    fn conversion_functions(writer: &Writer<Self>, argument: &Argument, ty: &Ty) -> Vec<usize>;

    /// Ends the test with no result unless this flag is true.
    fn require(writer: &mut Writer<Self>, flag: &str);

    /// Ends the test with no result if this value is empty, and gives the code of what it holds.
    fn unwrap(writer: &mut Writer<Self>, value: &Value) -> String;

    /// The code of the object behind every reference and pointer of this value, which stays where it is.
    fn dereference(writer: &mut Writer<Self>, value: &Value) -> String;

    /// The whole test. It may use `view`, `depth` and `ball` even where they are not its parameters.
    fn finish(writer: &Writer<Self>, test: &str, answer: &Answer) -> String;

    /// The code of one of the three numbers of a `Triple`.
    fn component(triple: &str, axis: usize) -> String;

    /// The code of one member of a tuple.
    fn tuple_member(tuple: &str, index: &str) -> String;

    /// Ends the test with no result unless this enum is of this variant, and gives the variant's fields.
    fn match_variant(_writer: &mut Writer<Self>, _value: &Value, _variant: usize) -> Vec<Value> {
        Vec::new()
    }

    /// Puts the test's world into this global.
    fn assign_world(_writer: &mut Writer<Self>, _global: &Variable) -> Option<()> {
        None
    }

    /// Works out an expression such as `a + b` on vectors of this type, whose operators a macro has made.
    fn apply_operator(
        _writer: &Writer<Self>,
        _ty: &Ty,
        _test: &str,
        _expression: &str,
    ) -> Option<String> {
        None
    }
}

impl<'a, L: Language> Writer<'a, L> {
    /// A writer that has written nothing yet.
    pub fn new(roles: &'a Roles<'a>, language: L) -> Writer<'a, L> {
        Writer {
            program: roles.program,
            roles,
            language,
            lines: Vec::new(),
            material: None,
            list: None,
            makers: Vec::new(),
            called: Vec::new(),
            is_guess: false,
            has_material: false,
            has_fuzz: false,
            can_fail: false,
            is_printed: false,
        }
    }

    /// See [`Language::call`].
    pub fn call(&mut self, function: usize, offered: &mut Arguments) -> Option<Vec<Value>> {
        self.called.push(function);
        L::call(self, function, offered)
    }

    /// Makes a material with `make`, and notes what it was given.
    pub fn make_material(
        &mut self,
        material: TypeVariant,
        make: impl FnOnce(&mut Self, &mut Arguments) -> Option<String>,
    ) -> Option<String> {
        let which = self.roles.materials.iter().position(|own| *own == Some(material));
        let mut settings = Arguments::for_material(which);
        let code = make(self, &mut settings)?;
        self.is_guess |= !settings.0[0].is_taken;
        self.has_fuzz |= settings.gave("ball.fuzz");
        self.has_material = true;
        Some(code)
    }
}
