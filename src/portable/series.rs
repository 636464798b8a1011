//! Sines, angles and logarithms from +, -, *, / and square roots, which every system rounds alike.
//! Each is within a few parts in 10¹⁵ of the true value.

use std::f64::consts::{FRAC_PI_2, LN_2, PI, SQRT_2};

/// The sine of an angle in radians. `f64::sin` is the system's own, and may differ in its last digit.
#[inline]
pub fn sin(x: f64) -> f64 {
    // Each half turn only flips the sign, which leaves an angle within 90° of 0.
    let half_turns = (x / PI + 0.5_f64.copysign(x)) as i64;
    let x = x - half_turns as f64 * PI;
    // Taylor's series, x - x³/3! + x⁵/5! and so on, from its last term back.
    let mut tail = 1.0;
    for k in [10.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0] {
        tail = 1.0 - x * x * (1.0 / (2.0 * k * (2.0 * k + 1.0))) * tail;
    }
    if half_turns % 2 == 0 { x * tail } else { -x * tail }
}

/// The cosine of an angle in radians, the same on every system.
#[inline]
pub fn cos(x: f64) -> f64 {
    sin(x + FRAC_PI_2)
}

/// The point of the unit circle that is this fraction of a turn from (-1, 0). It is the cosine and the
/// sine in a third of their time.
#[inline]
pub fn on_circle(fraction: f64) -> (f64, f64) {
    // The series are short for a quarter of the angle, which is then doubled twice.
    let x = (fraction - 0.5) * FRAC_PI_2;
    let (mut cos, mut sin) = (1.0, 1.0);
    for k in [7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0] {
        cos = 1.0 - x * x * (1.0 / (2.0 * k * (2.0 * k - 1.0))) * cos;
        sin = 1.0 - x * x * (1.0 / (2.0 * k * (2.0 * k + 1.0))) * sin;
    }
    let doubled = |(cos, sin): (f64, f64)| (cos * cos - sin * sin, 2.0 * sin * cos);
    doubled(doubled((cos, x * sin)))
}

/// The angle from the x axis to the point (x, y), from -π to π, the same on every system.
pub fn atan2(y: f64, x: f64) -> f64 {
    if x < 0.0 {
        return PI.copysign(y) - atan2(y, -x);
    } else if y == 0.0 {
        return 0.0;
    }
    // Adding a vector's length to its x halves its angle. After three times the series is short.
    let mut x = x;
    for _ in 0..3 {
        x += (x * x + y * y).sqrt();
    }
    8.0 * odd_powers(y / x, -1.0)
}

/// The angle with this cosine, from 0 to π, the same on every system. Beyond ±1 counts as ±1.
pub fn acos(cosine: f64) -> f64 {
    atan2(((1.0 - cosine) * (1.0 + cosine)).max(0.0).sqrt(), cosine)
}

/// The natural logarithm, the same on every system.
pub fn ln(x: f64) -> f64 {
    if !x.is_normal() || x < 0.0 {
        return match x {
            0.0 => f64::NEG_INFINITY,
            // The tiniest numbers are scaled up.
            0.0..1.0 => ln(x * (1_u64 << 60) as f64) - 60.0 * LN_2,
            f64::INFINITY => x,
            _ => f64::NAN,
        };
    }
    // A number is stored as a power of 2, times something from 1 to 2.
    let mut power = (x.to_bits() >> 52) as i32 - 1023;
    let mut rest = f64::from_bits(x.to_bits() & ((1 << 52) - 1) | 1.0_f64.to_bits());
    if rest > SQRT_2 {
        (power, rest) = (power + 1, rest / 2.0);
    }
    f64::from(power) * LN_2 + 2.0 * odd_powers((rest - 1.0) / (rest + 1.0), 1.0)
}

/// x + x³/3 + x⁵/5 and so on, for x within 0.2 of 0. With a `sign` of -1, every other term is taken away.
#[inline]
fn odd_powers(x: f64, sign: f64) -> f64 {
    let mut tail = 0.0;
    for odd in [21.0, 19.0, 17.0, 15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
        tail = 1.0 / odd + sign * x * x * tail;
    }
    x * tail
}
