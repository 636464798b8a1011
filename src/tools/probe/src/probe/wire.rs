//! Arguments and results as plain numbers, for when the learner's code runs in another process.

use super::plain::{Ball, Hit, Line, View};

/// A call's arguments or its results.
#[derive(Default)]
pub struct Message {
    /// In the order that they were put in.
    pub numbers: ::std::collections::VecDeque<f64>,
    /// What the call printed, and any text that it returned.
    pub text: String,
}

/// What can be written into a message and read back.
pub trait Wire {
    /// Adds the value to the end of the message.
    fn put(self, message: &mut Message);
    /// Takes a value from the start of the message.
    fn take(message: &mut Message) -> Self;
}

impl Wire for f64 {
    fn put(self, message: &mut Message) {
        message.numbers.push_back(self);
    }
    fn take(message: &mut Message) -> f64 {
        message.numbers.pop_front().unwrap_or(f64::NAN)
    }
}

impl Wire for u32 {
    fn put(self, message: &mut Message) {
        f64::from(self).put(message);
    }
    fn take(message: &mut Message) -> u32 {
        f64::take(message) as u32
    }
}

impl Wire for bool {
    fn put(self, message: &mut Message) {
        u32::from(self).put(message);
    }
    fn take(message: &mut Message) -> bool {
        u32::take(message) == 1
    }
}

impl Wire for String {
    fn put(self, message: &mut Message) {
        message.text += &self;
    }
    fn take(message: &mut Message) -> String {
        ::std::mem::take(&mut message.text)
    }
}

impl Wire for [f64; 3] {
    fn put(self, message: &mut Message) {
        self[0].put(message);
        self[1].put(message);
        self[2].put(message);
    }
    fn take(message: &mut Message) -> [f64; 3] {
        [f64::take(message), f64::take(message), f64::take(message)]
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(self, message: &mut Message) {
        self.is_some().put(message);
        if let Some(value) = self {
            value.put(message);
        }
    }
    fn take(message: &mut Message) -> Option<T> {
        bool::take(message).then(|| T::take(message))
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(self, message: &mut Message) {
        self.0.put(message);
        self.1.put(message);
    }
    fn take(message: &mut Message) -> (A, B) {
        (A::take(message), B::take(message))
    }
}

impl Wire for &[Ball] {
    fn put(self, message: &mut Message) {
        (self.len() as u32).put(message);
        self.iter().for_each(|ball| ball.put(message));
    }
    fn take(message: &mut Message) -> Self {
        (0..u32::take(message)).map(|_| Ball::take(message)).collect::<Vec<_>>().leak()
    }
}

macro_rules! field_by_field {
    ($($name:ident { $($field:ident),* })*) => {
        $(impl Wire for $name {
            fn put(self, message: &mut Message) {
                $(self.$field.put(message);)*
            }
            fn take(message: &mut Message) -> $name {
                $name { $($field: Wire::take(message)),* }
            }
        })*
    };
}

field_by_field! {
    Line { origin, direction }
    Ball { center, radius, color, fuzz, index }
    Hit { t, point, normal, front_face }
    View { from, at, up, vfov, aspect, aperture, focus }
}
