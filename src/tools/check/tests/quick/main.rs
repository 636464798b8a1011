//! Reading files, comparing pictures, and pictures that are no render.

mod compare;
mod odd_pictures;
mod reading;
