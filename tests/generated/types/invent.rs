//! Invents a family from the tool down, keeping to what the derives and serde compile.

use fastrand::Rng;

use super::fields::Scope;
use super::model::{Body, Code, Definition, Family, Field, Mode, Tagging, Traits, Ty, Variant};

/// What `WITHOUT` can leave out, to see whether a failure depends on it.
pub const FEATURES: &[&str] = &[
    "alias",
    "as",
    "flatten",
    "generic",
    "hand-written",
    "open",
    "recursion",
    "sensitive",
    "skip-if",
    "untagged",
    "validate",
];

const U8: Ty = Ty::Integer("u8", 0, 255);
const I32: Ty = Ty::Integer("i32", i32::MIN as i128, i32::MAX as i128);
const I64: Ty = Ty::Integer("i64", i64::MIN as i128, i64::MAX as i128);
const U64: Ty = Ty::Integer("u64", 0, u64::MAX as i128);

/// Past this many, a family gets only the definitions that it must have.
const FAMILY_SIZE: usize = 9;

pub struct Inventor<'a> {
    pub(super) rng: Rng,
    pub(super) family: Family,
    without: &'a [&'a str],
    /// The structs and enums that are being made, which a type within them can refer back to.
    ancestors: Vec<usize>,
    finished: Vec<usize>,
}

/// Where a type stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// How many more levels may follow.
    pub levels: u8,
    pub needs: Traits,
}

impl Place {
    pub fn below(self) -> Self {
        Self { levels: self.levels.saturating_sub(1), ..self }
    }
}

/// What a definition has to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Any,
    Tool,
    Untagged,
    UnitEnum,
    /// A newtype of a string.
    Key,
    /// Shares its object with other parts, of which only one may collect undeclared keys.
    Part {
        may_collect: bool,
    },
}

impl<'a> Inventor<'a> {
    pub fn family(seed: u64, without: &'a [&'a str]) -> Family {
        let mode = [Mode::Exact, Mode::Default, Mode::Lenient][(seed % 3) as usize];
        let family = Family { seed, mode, definitions: Vec::new() };
        let (ancestors, finished) = Default::default();
        let mut inventor = Self { rng: Rng::with_seed(seed), family, without, ancestors, finished };
        let levels = inventor.rng.u8(3..=6);
        inventor.define(Form::Tool, Place { levels, needs: Traits::default() });
        inventor.family
    }

    pub(super) fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    pub(super) fn uses(&mut self, feature: &str, odds: u32) -> bool {
        assert!(FEATURES.contains(&feature));
        self.one_in(odds) && !self.without.contains(&feature)
    }

    pub(super) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    pub(super) fn has_room(&self, place: Place) -> bool {
        place.levels > 0 && self.family.definitions.len() < FAMILY_SIZE
    }

    pub(super) fn may_try_variants(&self, place: Place) -> bool {
        self.has_room(place) && !place.needs.like_serde
    }

    pub(super) fn ty(&mut self, place: Place) -> Ty {
        if self.uses("recursion", 12)
            && let Some(ancestor) = self.ancestor(place)
        {
            return self.collection(ancestor, place);
        }
        if place.levels == 0 {
            return self.scalar(place);
        }
        let below = place.below();
        match self.rng.u8(..20) {
            0..6 if self.has_room(place) => self.define(Form::Any, below),
            6..8 if self.may_try_variants(place) && self.uses("untagged", 1) => {
                let union = self.define(Form::Untagged, below);
                self.collection(union, place)
            }
            0 | 8 => self.earlier(place).unwrap_or(Ty::String),
            9 | 10 => {
                let inner = self.ty(below);
                self.optional(inner)
            }
            11 | 12 => {
                let item = self.ty(below);
                self.collection(item, place)
            }
            13 => {
                let needs = Traits { ord: true, ..place.needs };
                Ty::Set(self.ty(Place { needs, ..below }).into())
            }
            14 if self.rng.bool() => Ty::Array(self.ty(below).into(), self.rng.usize(1..=2)),
            14 => Ty::Tuple((0..self.rng.u8(1..=3)).map(|_| self.ty(below)).collect()),
            15 => Ty::Boxed(self.present(below).into()),
            _ => self.scalar(place),
        }
    }

    /// A type that is no `Option`, however deeply wrapped.
    pub(super) fn present(&mut self, place: Place) -> Ty {
        let ty = self.ty(place);
        if self.family.options(&ty) == 0 { ty } else { Ty::List("Vec", ty.into()) }
    }

    pub(super) fn optional(&self, ty: Ty) -> Ty {
        if self.family.options(&ty) == 0 { Ty::Option(ty.into()) } else { ty }
    }

    pub(super) fn scalar(&mut self, place: Place) -> Ty {
        match self.rng.u8(..16) {
            0..5 => self.pick(&[U8, U8, I32, I64, U64]),
            5 | 6 => Ty::Bool,
            7 => self.pick(&[Ty::Unit, Ty::Char]),
            8..11 if !place.needs.ord => self.pick(&[Ty::F32, Ty::F64, Ty::F64, Ty::Value]),
            _ => Ty::String,
        }
    }

    pub(super) fn collection(&mut self, item: Ty, place: Place) -> Ty {
        if self.rng.bool() {
            return Ty::List(self.pick(&["Vec", "Vec", "VecDeque"]), item.into());
        }
        let key_place = Place { levels: 0, needs: Traits { ord: true, ..place.needs } };
        let key = match self.rng.u8(..8) {
            0 | 1 if !place.needs.like_serde => self.pick(&[U8, I32]),
            2 => self.define(Form::UnitEnum, key_place),
            3 if self.has_room(place) => self.define(Form::Key, key_place),
            _ => Ty::String,
        };
        Ty::Map(key.into(), item.into())
    }

    pub(super) fn ancestor(&mut self, place: Place) -> Option<Ty> {
        let id = self.rng.choice(self.ancestors.iter().copied())?;
        let definition = &mut self.family.definitions[id];
        definition.traits.covers(place.needs).then(|| {
            definition.is_recursive = true;
            Ty::Named(id)
        })
    }

    fn earlier(&mut self, place: Place) -> Option<Ty> {
        let id = self.rng.choice(self.finished.iter().copied())?;
        self.family.definitions[id].traits.covers(place.needs).then_some(Ty::Named(id))
    }

    pub(super) fn define(&mut self, form: Form, mut place: Place) -> Ty {
        let id = self.family.definitions.len();
        let mut definition = Definition::default();
        let is_newtype = form == Form::Key || form == Form::Any && self.one_in(4);
        if is_newtype {
            let codes = [Code::Derived, Code::Transparent, Code::From, Code::TryFrom];
            definition.code = if self.uses("as", 8) { Code::As } else { self.pick(&codes) };
        }
        if form != Form::Untagged && self.uses("hand-written", if is_newtype { 4 } else { 16 }) {
            let reverses = is_newtype && self.rng.bool();
            definition.code = if reverses { Code::Reversing } else { Code::Refusing };
        }
        place.needs.deserialize |= self.one_in(3);
        if matches!(definition.code, Code::As | Code::Refusing | Code::Reversing) {
            place.needs = place.needs.under_serde();
        }
        definition.traits = place.needs;
        definition.validates = self.uses("validate", 7);
        self.family.definitions.push(definition.clone());
        if is_newtype {
            self.newtype(&mut definition, form, place);
        } else if form == Form::Any && self.one_in(10) {
            definition.body = if self.one_in(4) { Body::Unit } else { self.tuple(place) };
        } else {
            let is_generic =
                form == Form::Any && definition.code == Code::Derived && self.uses("generic", 5);
            definition.argument = is_generic.then(|| self.present(place));
            self.ancestors.extend((!is_generic).then_some(id));
            self.struct_or_enum(id, &mut definition, form, place);
            self.ancestors.retain(|&ancestor| ancestor != id);
        }
        definition.is_recursive = self.family.definitions[id].is_recursive;
        self.family.definitions[id] = definition;
        self.finished.push(id);
        Ty::Named(id)
    }

    fn newtype(&mut self, definition: &mut Definition, form: Form, place: Place) {
        let ty = match definition.code {
            _ if form == Form::Key => Ty::String,
            Code::Reversing if self.rng.bool() => Ty::String,
            Code::Reversing => Ty::List("Vec", self.ty(place).into()),
            _ if place.needs.like_serde => self.present(place),
            _ => self.ty(place),
        };
        if definition.code != Code::Reversing {
            definition.rules = self.rules(&ty);
        }
        definition.body = Body::Newtype(Field::of(ty).into());
    }

    fn struct_or_enum(&mut self, id: usize, definition: &mut Definition, form: Form, place: Place) {
        // Parts of one object must not share a key.
        let (suffix, may_collect) = match form {
            Form::Part { may_collect } => (id.to_string(), may_collect),
            _ => (String::new(), true),
        };
        // Serde reads an alias that an exact tool takes for an undeclared key.
        let may_be_open = !(place.needs.like_serde && self.family.mode == Mode::Exact);
        let mut scope = Scope {
            suffix: &suffix,
            may_collect: may_collect && may_be_open,
            rename_all: None,
            parameter: definition.argument.clone(),
        };
        let tagging = match (form, self.rng.u8(..10)) {
            (Form::UnitEnum, _) | (Form::Any, 0 | 1) => Some(Tagging::External),
            (Form::Untagged, 0..7) => Some(Tagging::Untagged),
            (Form::Untagged, 7) => Some(Tagging::External),
            (_, 2 | 3 | 8) => Some(Tagging::Internal(format!("op{suffix}"))),
            (_, 4) | (Form::Untagged, _) => {
                Some(Tagging::Adjacent(format!("op{suffix}"), format!("with{suffix}")))
            }
            _ => None,
        };
        let Some(tagging) = tagging else {
            definition.rename_all = self.one_in(3).then(|| self.pick(&["camelCase", "kebab-case"]));
            scope.rename_all = definition.rename_all;
            let fields = self.named_fields(&mut scope, place);
            definition.has_default = definition.code == Code::Derived
                && fields.iter().all(Self::can_be_zero)
                && self.rng.bool();
            definition.is_open = may_be_open && self.uses("open", 6);
            return definition.body = Body::Struct(fields);
        };
        definition.rename_all = self.one_in(3).then(|| self.pick(&["lowercase", "UPPERCASE"]));
        let may_fall_back = matches!(form, Form::Any | Form::Untagged) && !place.needs.like_serde;
        let count = self.rng.usize(2..=4);
        let tagged = match tagging {
            Tagging::Untagged => 0,
            _ if may_fall_back && self.uses("untagged", if form == Form::Any { 4 } else { 1 }) => {
                self.rng.usize(1..count)
            }
            _ => count,
        };
        let mut variants: Vec<Variant> = Vec::new();
        for (index, ident) in ["Get", "PutAll", "Off", "Up"][..count].iter().enumerate() {
            let is_untagged = index >= tagged;
            let is_inside = !is_untagged && matches!(tagging, Tagging::Internal(_));
            let body = match (self.rng.u8(..8), variants.last_mut()) {
                _ if form == Form::UnitEnum => Body::Unit,
                _ if scope.parameter.is_some() => {
                    Body::Struct(self.named_fields(&mut scope, place))
                }
                (0..5, Some(last)) if last.is_untagged => self.rival(&mut last.body),
                (0..5, _) if is_untagged && tagged > 0 => self.catch_all(&tagging, place),
                // Arrays and objects are where a decoder has verdicts to remember.
                (0..4, None) if is_untagged => self.tuple(place),
                (0, _) => Body::Unit,
                (1 | 2, _) if !is_untagged => Body::Unit,
                (3 | 4, _) if is_inside => self.inner_part(scope.may_collect, place),
                (1..5, _) => Body::Newtype(self.unnamed_field(place).into()),
                (5, _) if !matches!(tagging, Tagging::Internal(_)) => self.tuple(place),
                _ => Body::Struct(self.named_fields(&mut scope, place)),
            };
            let alias_odds = if tagged < count { 2 } else { 4 };
            let name = self.name(ident.to_string(), definition.rename_all, alias_odds);
            variants.push(Variant { name, body, is_untagged });
        }
        let has_objects = matches!(tagging, Tagging::Internal(_) | Tagging::Adjacent(..))
            || variants.iter().any(|variant| matches!(variant.body, Body::Struct(_)));
        definition.is_open = has_objects && may_be_open && self.uses("open", 8);
        definition.body = Body::Enum(tagging, variants);
    }
}
