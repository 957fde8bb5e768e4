//! Queries, without filters and in realm 0. Each returns its full count, which may be more than `out` holds.

use std::ptr;

use presence::*;

use super::columns::{Rows, length, repeated};
use super::{World, outcome};
use crate::Result;

impl World {
    /// `presence_find_humans`, in a sphere.
    pub fn find_humans(&self, centre: [f32; 3], radius: f32, out: &mut [u64]) -> Result<usize> {
        let sphere = PresenceShape {
            struct_size: size_of::<PresenceShape>() as u32,
            position: centre.map(f64::from),
            radius: radius.into(),
            ..PresenceShape::default()
        };
        let mut count = 0;
        // SAFETY: the world is live, there is one shape, and the capacity is at most the slice's.
        outcome("presence_find_humans", unsafe {
            presence_find_humans(self.raw, &sphere, 1, ptr::null(), out.as_mut_ptr(), length(out), &mut count)
        })?;
        Ok(count as usize)
    }

    /// `presence_find_sensors`.
    pub fn find_sensors(&self, point: [f32; 3], out: &mut [u64]) -> Result<usize> {
        let ([x, y, z], mut count) = (point.map(f64::from), 0);
        // SAFETY: the world is live, and the capacity is at most the slice's.
        outcome("presence_find_sensors", unsafe {
            presence_find_sensors(self.raw, x, y, z, 0, out.as_mut_ptr(), length(out), &mut count)
        })?;
        Ok(count as usize)
    }

    /// `presence_find_nearest`, at any distance, for as many as `out` holds.
    pub fn find_nearest(&self, point: [f32; 3], out: &mut [PresenceHit]) -> Result<usize> {
        let ([x, y, z], k, mut count) = (point.map(f64::from), length(out), 0);
        // SAFETY: the world is live, and k is at most the slice's length.
        outcome("presence_find_nearest", unsafe {
            presence_find_nearest(self.raw, x, y, z, f64::INFINITY, ptr::null(), out.as_mut_ptr(), k, &mut count)
        })?;
        Ok(count as usize)
    }

    /// `presence_find_humans_batch`, in spheres of one radius.
    pub fn find_humans_batch(
        &self,
        centres: &[[f32; 3]],
        radius: f32,
        starts: &mut [u64],
        out: &mut [PresenceHit],
    ) -> Result<usize> {
        assert_eq!(starts.len(), centres.len() + 1, "starts needs one more number than there are queries");
        let [_, x, y, z] = Rows { ids: None, positions: centres }.columns();
        let queries = PresenceQueries {
            struct_size: size_of::<PresenceQueries>() as u32,
            count: length(centres),
            x,
            y,
            z,
            radius: repeated(Some(&radius), PRESENCE_F32),
            ..PresenceQueries::default()
        };
        // SAFETY: the world is live, each column has a value for every row, and both outputs are as long as is said.
        outcome("presence_find_humans_batch", unsafe {
            presence_find_humans_batch(self.raw, &queries, starts.as_mut_ptr(), out.as_mut_ptr(), out.len() as u64)
        })?;
        Ok(starts[centres.len()] as usize)
    }
}
