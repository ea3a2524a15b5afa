//! Provider versions, and Terraform's constraints on them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    numbers: [u64; 3],
    /// False for a pre-release, which sorts first.
    is_final: bool,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        Self::with_length(text).map(|(version, _)| version)
    }

    /// With how many of its numbers were written.
    fn with_length(text: &str) -> Option<(Self, usize)> {
        let text = text.trim().trim_start_matches('v').split('+').next()?;
        let release = text.split('-').next()?;
        let written: Vec<u64> =
            release.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let mut numbers = [0; 3];
        numbers.get_mut(..written.len())?.copy_from_slice(&written);
        Some((Self { numbers, is_final: release == text }, written.len()))
    }
}

/// None if either cannot be read.
pub fn allows(constraints: &str, version: &str) -> Option<bool> {
    let version = Version::parse(version)?;
    let mut each = constraints.split(',').map(str::trim).filter(|constraint| !constraint.is_empty());
    each.try_fold(true, |allowed, constraint| Some(meets(constraint, version)? && allowed))
}

fn meets(constraint: &str, version: Version) -> Option<bool> {
    let (operator, bound) = constraint.split_at(constraint.find(|c| !"=!<>~".contains(c))?);
    let (bound, length) = Version::with_length(bound)?;
    Some(match operator {
        "" | "=" => version == bound,
        "!=" => version != bound,
        ">" => version > bound,
        ">=" => version >= bound,
        "<" => version < bound,
        "<=" => version <= bound,
        "~>" => {
            let fixed = (length - 1).max(1);
            version >= bound && version.numbers[..fixed] == bound.numbers[..fixed]
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::allows;

    #[test]
    fn constraints_mean_what_they_do_to_terraform() {
        for wide in
            ["", "6.46", "= 6.46.0", ">=5,<7", " ~>  6.0 ", "~> 6", "~> 6.46.0", "!= 6.45.0", "> 6.46.0-rc1"]
        {
            assert_eq!(allows(wide, "6.46.0"), Some(true), "{wide}");
        }
        for narrow in
            ["6", "~> 5.0", "~> 5", "~> 6.45.0", "~> 6.47", ">= 5, < 6.0", "!= 6.46.0", "6.46.0-rc1"]
        {
            assert_eq!(allows(narrow, "6.46.0"), Some(false), "{narrow}");
        }
        for garbled in ["latest", "^6.0", "=> 6", "6.1.2.3", ">=", "< 6, é"] {
            assert_eq!(allows(garbled, "6.46.0"), None, "{garbled}");
        }
    }
}
