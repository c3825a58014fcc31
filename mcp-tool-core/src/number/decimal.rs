//! The shortest decimal that names a float. No float printer runs in a `const fn`.

/// `digits × 10^exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    pub(crate) negative: bool,
    pub(crate) digits: u128,
    pub(crate) exponent: i32,
}

impl Decimal {
    pub(crate) const fn of_f64(float: f64) -> Self {
        Self::shortest(float < 0.0, float.abs().to_bits(), 52, 1075)
    }

    pub(crate) const fn of_f32(float: f32) -> Self {
        Self::shortest(float < 0.0, float.abs().to_bits() as u64, 23, 150)
    }

    /// The nearest float, where one exact operation gives it.
    pub(crate) const fn to_f64(self) -> Option<f64> {
        if self.exponent.abs() > 22 || self.digits >= 1 << 53 {
            return None;
        }
        let digits = if self.negative { -(self.digits as f64) } else { self.digits as f64 };
        let scale = 10_u128.pow(self.exponent.unsigned_abs()) as f64;
        Some(if self.exponent < 0 { digits / scale } else { digits * scale })
    }

    pub(crate) const fn is_multiple_of(self, divisor: Self) -> bool {
        let mut shift = self.exponent - divisor.exponent;
        let mut modulus = divisor.digits;
        while shift < 0 && modulus <= self.digits {
            modulus *= 10;
            shift += 1;
        }
        let mut remainder = self.digits % modulus;
        while shift > 0 && remainder != 0 {
            remainder = remainder * 10 % modulus;
            shift -= 1;
        }
        remainder == 0
    }

    /// Drops digits for as long as a decimal remains between the midpoints to both neighbours.
    const fn shortest(negative: bool, bits: u64, fraction_bits: u32, bias: i32) -> Self {
        if bits == 0 {
            return Self { negative: false, digits: 0, exponent: 0 };
        }
        let (biased, fraction) =
            ((bits >> fraction_bits) as i32, bits & ((1 << fraction_bits) - 1));
        let (mantissa, power) = match biased {
            0 => (fraction, 1 - bias),
            _ => (fraction | 1 << fraction_bits, biased - bias),
        };
        let gap_below = if fraction == 0 && biased > 1 { 1 } else { 2 };
        let upper = Expansion::new(4 * mantissa + 2, power - 2);
        let dropped = upper.len.saturating_sub(4);
        let lower = Expansion::new(4 * mantissa - gap_below, power - 2);
        let mut middle = Expansion::new(4 * mantissa, power - 2).without(dropped);
        // A tie reads back as the even mantissa, so only that may take a midpoint. `low` is the last
        // decimal that is too small, and `high` the last that is not too large.
        let is_even = mantissa % 2 == 0;
        let mut low = lower.without(dropped) - (is_even && lower.ends_in_zeros(dropped)) as u128;
        let mut high = upper.without(dropped) - (!is_even && upper.ends_in_zeros(dropped)) as u128;
        let mut exponent = 9 * dropped as i32 + if power < 2 { power - 2 } else { 0 };
        let mut round_up = false;
        while low / 10 < high / 10 {
            round_up = middle % 10 >= 5;
            (low, middle, high) = (low / 10, middle / 10, high / 10);
            exponent += 1;
        }
        let digits = middle + (middle == low || (round_up && middle < high)) as u128;
        Self { negative, digits, exponent }
    }
}

const LIMB: u64 = 1_000_000_000;

/// Every decimal digit of `mantissa × 2^power`, nine to a limb, least significant first.
struct Expansion {
    limbs: [u32; 88],
    len: usize,
}

impl Expansion {
    const fn new(mantissa: u64, power: i32) -> Self {
        let mut this = Self { limbs: [0; 88], len: 0 };
        this.multiply_add(1, mantissa);
        // Halving has the digits of multiplying by five.
        let base: u64 = if power < 0 { 5 } else { 2 };
        let mut remaining = power.unsigned_abs();
        while remaining > 0 {
            let step = if remaining < 12 { remaining } else { 12 };
            this.multiply_add(base.pow(step), 0);
            remaining -= step;
        }
        this
    }

    const fn multiply_add(&mut self, factor: u64, mut carry: u64) {
        let mut at = 0;
        while at < self.len || carry > 0 {
            carry += self.limbs[at] as u64 * factor;
            self.limbs[at] = (carry % LIMB) as u32;
            carry /= LIMB;
            at += 1;
        }
        self.len = at;
    }

    const fn ends_in_zeros(&self, limbs: usize) -> bool {
        !any!(limb in self.limbs.split_at(limbs).0 => *limb != 0)
    }

    /// The value less its `dropped` lowest limbs.
    const fn without(&self, dropped: usize) -> u128 {
        let (mut value, mut at) = (0, self.len);
        while at > dropped {
            at -= 1;
            value = value * LIMB as u128 + self.limbs[at] as u128;
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    /// The digits and the exponent of what std prints, which is the shortest form too.
    fn as_std_prints(scientific: &str) -> (u128, i32) {
        let (mantissa, exponent) = scientific.split_once('e').unwrap();
        let digits = mantissa.replace('.', "");
        (digits.parse().unwrap(), exponent.parse::<i32>().unwrap() + 1 - digits.len() as i32)
    }

    /// Edge cases, and then bit patterns from all over the range.
    fn bit_patterns(edges: impl IntoIterator<Item = u64>) -> impl Iterator<Item = u64> {
        edges
            .into_iter()
            .chain((1..4000_u64).map(|step| step.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1))
    }

    #[test]
    fn a_double_has_the_digits_that_std_prints() {
        let edges = [0.1, 0.3, 1.0, 1e15, 1e22, 1e23, 5e-324, f64::MIN_POSITIVE, f64::MAX];
        for float in
            bit_patterns(edges.map(f64::to_bits)).map(f64::from_bits).filter(|it| it.is_finite())
        {
            let Decimal { digits, exponent, .. } = Decimal::of_f64(float);
            assert_eq!((digits, exponent), as_std_prints(&format!("{float:e}")), "{float:e}");
        }
    }

    #[test]
    fn a_single_reads_back_from_as_few_digits_as_std_prints() {
        let floats = bit_patterns([]).map(|bits| f32::from_bits((bits >> 32) as u32));
        for float in floats.chain([0.1, 16_777_216.0, f32::MAX]).filter(|it| it.is_finite()) {
            let Decimal { digits, exponent, .. } = Decimal::of_f32(float);
            assert_eq!(format!("{digits}e{exponent}").parse(), Ok(float));
            assert_eq!(exponent, as_std_prints(&format!("{float:e}")).1, "{float:e}");
        }
    }

    #[test]
    fn decimals_divide_as_they_are_written() {
        let divides =
            |value, divisor| Decimal::of_f64(value).is_multiple_of(Decimal::of_f64(divisor));
        assert!(
            divides(0.3, 0.1) && divides(-4.5, 1.5) && divides(0.0, 0.7) && divides(1e308, 1e-300)
        );
        assert!(
            !divides(0.30000000000000004, 0.1)
                && !divides(1e-7, 0.5)
                && !divides(1e308, 0.123456789)
        );
    }
}
