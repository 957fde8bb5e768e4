//! The two tables, and the names of their columns.

/// One of the two id spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Table {
    Humans,
    Sensors,
}

impl Table {
    /// The columns that hold a row's values.
    #[rustfmt::skip]
    pub fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Humans => &[X, Y, Z, Access, Flags, BodyRadius, Realm, Kind],
            Self::Sensors => &[
                X, Y, Z, Radius, ExitMargin, Linger, Allow, Require, Deny, Flags, Shape, SizeX, SizeY, SizeZ,
                RotationX, RotationY, RotationZ, RotationW, Dwell, Realm, Kinds, Owner, OffsetX, OffsetY, OffsetZ,
            ],
        }
    }

    /// Those of them that the core of the ABI has, which end with the flags.
    pub fn core_fields(self) -> &'static [Field] {
        self.fields().split_inclusive(|&field| field == Field::Flags).next().expect("there are fields")
    }
}

/// A column of `PresenceHumans` or `PresenceSensors`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the C field of the same name")]
pub enum Field {
    Ids,
    X,
    Y,
    Z,
    Access,
    Radius,
    ExitMargin,
    Linger,
    Allow,
    Require,
    Deny,
    Flags,
    BodyRadius,
    Realm,
    Kind,
    Shape,
    SizeX,
    SizeY,
    SizeZ,
    RotationX,
    RotationY,
    RotationZ,
    RotationW,
    Dwell,
    Kinds,
    Owner,
    OffsetX,
    OffsetY,
    OffsetZ,
}

impl Field {
    /// The coordinates, in order.
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];
    /// The sizes, in order.
    pub const SIZES: [Self; 3] = [Self::SizeX, Self::SizeY, Self::SizeZ];
    /// The numbers of a quaternion, in order.
    pub const ROTATION: [Self; 4] = [Self::RotationX, Self::RotationY, Self::RotationZ, Self::RotationW];
    /// The offsets, in order.
    pub const OFFSETS: [Self; 3] = [Self::OffsetX, Self::OffsetY, Self::OffsetZ];

    /// Its name in C, and in messages.
    pub fn name(self) -> String {
        let spelled = |letter: char| if letter.is_uppercase() { format!("_{letter}") } else { letter.into() };
        format!("{self:?}").chars().map(spelled).collect::<String>()[1..].to_lowercase()
    }

    /// Whether it is an id, a mask, a constant or flags, and so takes only unsigned types.
    pub fn is_bits(self) -> bool {
        use Field::*;
        matches!(self, Ids | Access | Allow | Require | Deny | Flags | Realm | Kind | Shape | Kinds | Owner)
    }
}
