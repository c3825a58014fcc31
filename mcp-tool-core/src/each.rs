/// `for item in slice`, which a `const fn` may not write.
macro_rules! each {
    ($item:ident in $slice:expr => $body:block) => {{
        let mut rest: &[_] = $slice;
        while let [$item, tail @ ..] = rest {
            rest = tail;
            $body
        }
    }};
}

/// `slice.iter().any(..)`, which a `const fn` may not call.
macro_rules! any {
    ($item:ident in $slice:expr => $test:expr) => {{
        let mut rest: &[_] = $slice;
        loop {
            let [$item, tail @ ..] = rest else { break false };
            if $test {
                break true;
            }
            rest = tail;
        }
    }};
}
