//! The header against the loops.

use raysteps::say;
use raysteps::section::PPM;
use raysteps_check::{Kind, Picture};

use super::places::Spot;
use super::subject::{Fault, Halt};

/// With fewer rows or columns, the charts of the later checks do not fit.
const LEAST_SIDE: usize = 16;

/// The width and the height, if the loops wrote just so many pixels.
pub fn check(picture: &Picture) -> Result<[usize; 2], Halt> {
    let size = [picture.width, picture.height];
    match wrong_count(picture) {
        Some((header, count)) => Err(fault(header, count.to_string(), Some(count)).into()),
        None if size[0].min(size[1]) < LEAST_SIDE => Err(Halt::Unclear),
        None => Ok(size),
    }
}

/// The fault of a program that was cut off, if it had already written more than its header promises.
pub fn endless_rows(picture: &Picture) -> Option<Fault> {
    let (header, count) =
        wrong_count(picture).filter(|([width, height], it)| *it > width * height)?;
    Some(fault(
        header,
        say!("{count}, and it was still going on", "已有 {count} 个，而且还在继续"),
        None,
    ))
}

/// The size in the header and the number of pixels, if they disagree.
fn wrong_count(picture: &Picture) -> Option<([usize; 2], usize)> {
    picture.findings.iter().find_map(|finding| match finding.kind {
        Kind::WrongSize(header, [width, height]) => Some((header, width * height)),
        Kind::SurplusPixels([width, height], more) => {
            Some(([width, height], width * height + more))
        }
        Kind::CutShort(count, header) => Some((header, count)),
        _ => None,
    })
}

fn fault([width, height]: [usize; 2], got: String, count: Option<usize>) -> Fault {
    let per_row = count.filter(|it| it.is_multiple_of(height)).map(|count| count / height);
    let rows = count.filter(|it| it.is_multiple_of(width)).map(|count| count / width);
    let (why, spot) = match (per_row, rows) {
        // If both divide it, one row too many or too few is likelier, and so is the other loop's bound.
        (Some(per_row), rows)
            if rows.is_none_or(|rows| rows != width && rows.abs_diff(height) > 1) =>
        {
            (
                say!(
                    "That is {height} rows of {per_row} pixels. The inner loop must run just {width} times, or else the header is wrong.",
                    "这相当于 {height} 行、每行 {per_row} 个像素。内层循环必须正好执行 {width} 次，否则就是文件头写错了。"
                ),
                Spot::Columns,
            )
        }
        (_, Some(rows)) => (
            say!(
                "That is {rows} rows of {width} pixels. The outer loop must run just {height} times, or else the header is wrong.",
                "这相当于 {rows} 行、每行 {width} 个像素。外层循环必须正好执行 {height} 次，否则就是文件头写错了。"
            ),
            Spot::Rows,
        ),
        _ => (
            say!(
                "Each pixel is written once, as three numbers with white space after them. Check the \
                 loops' bounds and directions, and which loop the writing is in.",
                "每个像素只写一次，写三个数，后面要有空格或换行。请检查循环的范围和方向，以及输出语句放在了哪一层循环里。"
            ),
            Spot::Rows,
        ),
    };
    Fault {
        input: say!(
            "a header that gives a width of {width} and a height of {height}",
            "文件头写的是宽 {width}、高 {height}"
        ),
        got: say!("pixels after it: {got}", "后面的像素个数：{got}"),
        expected: say!("{} pixels", "{} 个像素", width * height),
        why,
        spot,
        section: PPM,
    }
}
