//! Which columns and shapes the model accepts.

use presence::*;

use super::{is_nowhere, polygon};
use crate::{Column, Field, Precision, Rows, Sensor, Shape};

/// Whether each column is good by itself.
pub(super) fn has_valid_columns(rows: &Rows, known_flags: u32) -> bool {
    use Field::*;
    let is_valid = |(field, column): &(Field, Column)| match field {
        _ if field.is_bits() && !column.is_unsigned() => false,
        Flags => (0..rows.count).all(|row| column.bits(row) & !u64::from(known_flags) == 0),
        Kind => (0..rows.count).all(|row| column.bits(row) < 64),
        Shape => (0..rows.count).all(|row| column.bits(row) <= PRESENCE_SHAPE_CONE.into()),
        Radius | ExitMargin | Linger | BodyRadius | SizeX | SizeY | SizeZ | Dwell => {
            (0..rows.count).all(|row| column.real(row, Precision::F64) >= 0.0)
        }
        _ => true,
    };
    let rotations = Field::ROTATION.iter().filter(|&&field| rows.column(field).is_some()).count();
    let wraps = rows.column(Ids).is_none() && u128::from(rows.first_id) + rows.count as u128 > 1 << 64;
    !wraps && [0, 4].contains(&rotations) && rows.columns.iter().all(is_valid)
}

/// What a sensor's own shape and a part have in common.
fn is_sound(shape: &Shape, precision: Precision) -> bool {
    let (radius, size) = (precision.round(shape.radius), shape.size.map(|length| precision.round(length)));
    let is_turn = |numbers: [f64; 4]| numbers.iter().all(|number| number.is_finite()) && numbers != [0.0; 4];
    shape.rotation.is_none_or(is_turn)
        && match shape.shape {
            PRESENCE_SHAPE_SPHERE => true,
            PRESENCE_SHAPE_BOX => size.iter().all(|&length| length > 0.0),
            PRESENCE_SHAPE_CAPSULE => radius > 0.0,
            PRESENCE_SHAPE_CYLINDER => radius > 0.0 && size[1] > 0.0,
            PRESENCE_SHAPE_CONE => [radius, size[1]].iter().all(|length| (1e-18..=1e18).contains(length)),
            PRESENCE_SHAPE_PRISM => {
                let corners = polygon::corners(&shape.vertices, precision);
                size[1] > 0.0
                    && corners.iter().all(|&[x, z]| !is_nowhere([x, 0.0, z]))
                    && polygon::is_simple(&corners, precision)
            }
            _ => false,
        }
}

pub(super) fn is_valid_part(part: &Shape, precision: Precision) -> bool {
    part.size.iter().chain([&part.radius]).all(|&length| length >= 0.0)
        && !is_nowhere(part.position.map(|coordinate| precision.round(coordinate)))
        && (part.shape != PRESENCE_SHAPE_SPHERE || precision.round(part.radius) > 0.0)
        && is_sound(part, precision)
}

/// Whether a sensor may have these values beside these valid parts.
pub(super) fn is_valid_sensor(sensor: &Sensor, parts: &[Shape], precision: Precision) -> bool {
    let can_sweep = |shape| [PRESENCE_SHAPE_SPHERE, PRESENCE_SHAPE_BOX, PRESENCE_SHAPE_CAPSULE].contains(&shape);
    let can_be_swept =
        if parts.is_empty() { can_sweep(sensor.shape) } else { parts.iter().all(|part| can_sweep(part.shape)) };
    is_sound(&sensor.own_shape(), precision) && (can_be_swept || !sensor.has(PRESENCE_SENSOR_SWEPT))
}
