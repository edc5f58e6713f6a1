//! Small sets as bits.

use rand::RngExt;

use crate::planning::Random;

/// For each byte: the places of its ones, and last how many they are.
const ONES: [[u8; 9]; 256] = {
    let (mut table, mut entry) = ([[0; 9]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][table[byte][8] as usize] = bit as u8;
            table[byte][8] += 1;
        }
        entry += 1;
    }
    table
};

pub fn members(mut set: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        member
    })
}

/// Any member of a set that fits in `BYTES`. Rollouts do this at every step, so it does not branch
/// on the members.
#[inline(always)]
pub fn any_member<const BYTES: usize>(set: u32, random: &mut Random) -> Option<u8> {
    if set == 0 {
        return None;
    }
    let bytes: [_; BYTES] = std::array::from_fn(|place| &ONES[(set >> (8 * place)) as usize % 256]);
    let count = bytes.iter().map(|ones| u32::from(ones[8])).sum();
    let (mut rank, mut place) = (random.random_range(0..count), 0);
    for (next, ones) in (1..BYTES).zip(bytes) {
        let is_later = (place + 1 == next) & (rank >= u32::from(ones[8]));
        rank -= u32::from(is_later) * u32::from(ones[8]);
        place += usize::from(is_later);
    }
    Some(8 * place as u8 + bytes[place][rank as usize % 8])
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn every_member_is_drawn_equally_often() {
        let (set, random) = (0b1000_0000_0000_0000_1110_0001, &mut Random::seed_from_u64(1));
        let mut counts = [0; 24];
        for _ in 0..10_000 {
            counts[usize::from(any_member::<3>(set, random).unwrap())] += 1;
        }
        let fair = (0..24).filter(|&member| (1850..2150).contains(&counts[usize::from(member)]));
        assert!(fair.eq(members(set.into())), "{counts:?}");
        assert_eq!(any_member::<1>(0, random), None);
    }
}
