//! The least that a tick could do: read every position once.

use rayon::prelude::*;

/// Floats for one job.
const BATCH: usize = 65_536;

/// Combines all the bits, on the threads of the current pool. That is too little arithmetic to hold up the loads.
pub(super) fn read(positions: &[[f32; 3]]) -> u32 {
    let combine = |batch: &[f32]| batch.iter().fold(0, |bits, value| bits ^ value.to_bits());
    positions.as_flattened().par_chunks(BATCH).map(combine).reduce(|| 0, |a, b| a ^ b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_batch_and_axis_is_read() {
        let mut positions = vec![[0.0; 3]; BATCH + 1];
        for (nth, row) in [0, BATCH / 2, BATCH].into_iter().enumerate() {
            positions[row][nth] = f32::from_bits(1 << nth);
        }
        assert_eq!(read(&positions), 0b111);
    }
}
