//! The changes that learners make to a scene. None of them is a mistake.

use super::numbers::Dice;
use super::program::{Ball, Look, Program, Stuff};

/// Makes one change, if the program has a place for it, and says what it was.
type Change = fn(&mut Program, &mut Dice) -> Option<&'static str>;

const CHANGES: [Change; 9] = [color, color, sky, material, place, size, added, removed, view];

/// The program with one to three changes, and their names.
pub fn own(mut program: Program, dice: &mut Dice) -> (Program, String) {
    let (wanted, mut made) = (dice.pick(&[1, 1, 2, 2, 3]), Vec::new());
    while made.len() < wanted {
        made.extend(dice.pick(&CHANGES)(&mut program, dice));
    }
    (program, made.join("_"))
}

/// A number with one decimal, as people type them.
fn tenths(dice: &mut Dice, low: f64, high: f64) -> f64 {
    (10.0 * dice.within(low, high)).round() / 10.0
}

fn any_color(dice: &mut Dice) -> [f64; 3] {
    [0; 3].map(|_| tenths(dice, 0.1, 0.9))
}

fn any_stuff(program: &Program, dice: &mut Dice) -> Stuff {
    let (color, fuzz, index) = (any_color(dice), tenths(dice, 0.0, 0.8), tenths(dice, 1.3, 2.0));
    let all = [Stuff::Matte(color), Stuff::Metal(color, fuzz), Stuff::Glass(index)];
    dice.pick(&all[..if program.step < "ch10" { 1 } else { 3 }])
}

/// The place of one of the small spheres, if it is not one that has a bubble.
fn small(program: &Program, dice: &mut Dice) -> Option<usize> {
    let number = dice.within(0.0, program.balls.len() as f64) as usize;
    let Ball(center, radius, _) = *program.balls.get(number)?;
    let is_hollow = program.balls.iter().any(|other| other.0 == center && other.1 < 0.0);
    (radius < 10.0 && !is_hollow).then_some(number)
}

fn is_free(program: &Program, Ball(center, radius, _): Ball, but: usize) -> bool {
    let apart =
        |other: [f64; 3]| (0..3).map(|c| (other[c] - center[c]).powi(2)).sum::<f64>().sqrt();
    let mut others =
        program.balls.iter().enumerate().filter(|(number, ball)| *number != but && ball.1 < 10.0);
    apart(program.eye) > radius + 0.3
        && others.all(|(_, ball)| apart(ball.0) > 0.9 * (radius + ball.1))
}

fn color(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    let (number, has_colors) =
        (dice.within(0.0, program.balls.len() as f64) as usize, program.look != Look::Normals);
    match &mut program.balls.get_mut(number).filter(|_| has_colors)?.2 {
        Stuff::Matte(color) | Stuff::Metal(color, _) => *color = any_color(dice),
        Stuff::Glass(_) => return None,
    }
    Some("color")
}

fn sky(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    program.zenith = any_color(dice);
    Some("sky")
}

fn material(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    let number = small(program, dice).filter(|_| program.step >= "ch10")?;
    program.balls[number].2 = any_stuff(program, dice);
    Some("material")
}

fn place(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    let number = small(program, dice)?;
    let Ball([x, y, z], radius, stuff) = program.balls[number];
    let moved =
        [x + tenths(dice, -0.5, 0.5), y + tenths(dice, -0.1, 0.3), z + tenths(dice, -0.8, 0.1)];
    program.balls[number] =
        Some(Ball(moved, radius, stuff)).filter(|ball| is_free(program, *ball, number))?;
    Some("place")
}

fn size(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    let (number, radius) = (small(program, dice)?, dice.pick(&[0.2, 0.3, 0.4]));
    let ball = &mut program.balls[number];
    (ball.0[1], ball.1) = (dice.pick(&[ball.0[1], radius - 0.5]), radius);
    Some("size")
}

fn added(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    let radius = tenths(dice, 0.1, 0.5);
    let center = [
        tenths(dice, -1.5, 1.5),
        dice.pick(&[radius - 0.5, radius - 0.5, 0.7]),
        tenths(dice, -2.0, -0.5),
    ];
    let ball = Ball(center, radius, any_stuff(program, dice));
    (!program.balls.is_empty() && is_free(program, ball, usize::MAX))
        .then(|| program.balls.push(ball))?;
    Some("added")
}

fn removed(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    let number = small(program, dice).filter(|_| program.balls.len() > 3)?;
    program.balls.remove(number);
    Some("removed")
}

fn view(program: &mut Program, dice: &mut Dice) -> Option<&'static str> {
    if program.eye == [0.0; 3] {
        return None;
    }
    program.eye = [tenths(dice, -4.0, 4.0), tenths(dice, 0.5, 3.0), tenths(dice, 1.0, 3.0)];
    program.fov = dice.pick(&[20.0, 25.0, 30.0, 45.0, 60.0]);
    if program.aperture > 0.0 {
        program.aperture = dice.pick(&[0.1, 0.5, 1.0]);
    }
    Some("view")
}
