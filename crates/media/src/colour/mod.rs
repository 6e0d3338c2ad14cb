//! Colour: conversion to sRGB, tone mapping, and the dominant colour.

mod dominant;
mod hdr;
mod srgb;
mod ycbcr;

pub(crate) use dominant::dominant;
pub(crate) use hdr::ToneMap;
pub(crate) use srgb::{Cicp, ToSrgb, icc_profile};
pub(crate) use ycbcr::ycbcr_to_rgb;
