//! Invents fields, with their attributes.

use super::invent::{Form, Inventor, Place};
use super::model::{Body, Fallback, Field, Name, Role, Rule, Tagging, Ty};

/// What the fields of one struct or enum have in common.
pub(super) struct Scope<'a> {
    pub suffix: &'a str,
    pub may_collect: bool,
    pub rename_all: Option<&'static str>,
    /// What `T` stands for, until a field has used it.
    pub parameter: Option<Ty>,
}

impl Inventor<'_> {
    pub(super) fn name(
        &mut self,
        ident: String,
        rename_all: Option<&str>,
        alias_odds: u32,
    ) -> Name {
        let is_renamed = self.one_in(8);
        let wire = match rename_all {
            _ if is_renamed => format!("{}{ident}", self.pick(&["x-", "é/", "\"~"])),
            Some("camelCase") => ident.replace("_n", "N"),
            Some("kebab-case") => ident.replace('_', "-"),
            Some("lowercase") => ident.to_lowercase(),
            Some("UPPERCASE") => ident.to_uppercase(),
            _ => ident.clone(),
        };
        let alias = self.uses("alias", alias_odds).then(|| format!("old_{ident}"));
        Name { ident, wire, is_renamed, alias }
    }

    pub(super) fn tuple(&mut self, place: Place) -> Body {
        Body::Tuple((0..self.rng.u8(2..=3)).map(|_| self.unnamed_field(place.below())).collect())
    }

    pub(super) fn unnamed_field(&mut self, place: Place) -> Field {
        let ty = self.ty(place);
        Field { rules: self.rules(&ty), validates: self.uses("validate", 8), ..Field::of(ty) }
    }

    /// An untagged variant that takes what `earlier` does, which is made more particular.
    pub(super) fn rival(&mut self, earlier: &mut Body) -> Body {
        let mut rival = earlier.clone();
        let first_field = |body| match body {
            &mut Body::Newtype(ref mut field) => Some(&mut **field),
            Body::Tuple(fields) | Body::Struct(fields) => fields.first_mut(),
            _ => None,
        };
        if let (Some(strict), Some(loose)) = (first_field(earlier), first_field(&mut rival))
            && strict.role == Role::Plain
        {
            strict.validates = strict.fallback.is_none() && self.uses("validate", 1);
            (loose.validates, loose.rules) = (false, Vec::new());
        }
        rival
    }

    /// An untagged variant that also takes what the tagged ones before it do.
    pub(super) fn catch_all(&mut self, tagging: &Tagging, place: Place) -> Body {
        let ty = match tagging {
            Tagging::External if !self.one_in(3) => Ty::String,
            _ if place.needs.ord => Ty::Map(Ty::String.into(), Ty::String.into()),
            _ => self.pick(&[Ty::Value, Ty::Map(Ty::String.into(), Ty::Value.into())]),
        };
        Body::Newtype(Field::of(ty).into())
    }

    /// The content of a newtype variant that shares its object with the tag.
    pub(super) fn inner_part(&mut self, may_collect: bool, place: Place) -> Body {
        let ty = match may_collect && self.one_in(4) {
            true => Ty::Map(Ty::String.into(), self.ty(place.below()).into()),
            false if self.has_room(place) => self.define(Form::Part { may_collect }, place.below()),
            false => return Body::Unit,
        };
        Body::Newtype(Field::of(ty).into())
    }

    pub(super) fn named_fields(&mut self, scope: &mut Scope<'_>, place: Place) -> Vec<Field> {
        let mut idents = ["a", "by_name", "top_n", "b"];
        idents.rotate_left(self.rng.usize(..2));
        let mut fields = Vec::new();
        for ident in &idents[..self.rng.usize(1..=3)] {
            let field = match scope.parameter.take() {
                Some(argument) => self.generic_field(Ty::Parameter(argument.into()), place),
                None => self.keyed_field(place),
            };
            let name = self.name(format!("{ident}{}", scope.suffix), scope.rename_all, 5);
            fields.push(Field { name, ..field });
        }
        let unkeyed = |ident: &str, role, ty| {
            let name = Name { ident: format!("{ident}{}", scope.suffix), ..Name::default() };
            Field { name, role, ..Field::of(ty) }
        };
        if self.one_in(10) {
            let role = Role::Skipped(self.pick(&["skip", "skip_deserializing"]));
            fields.push(unkeyed("unread", role, self.pick(&[Ty::Bool, Ty::String])));
        }
        // The one part that may collect comes last, where serde gives it only what is left.
        let mut parts = Vec::new();
        while parts.len() < 2 && self.has_room(place) && self.uses("flatten", 4) {
            let may_collect = scope.may_collect && parts.is_empty() && self.one_in(3);
            let part = self.define(Form::Part { may_collect }, place.below());
            parts.insert(0, if self.one_in(6) { Ty::Boxed(part.into()) } else { part });
            if may_collect {
                break;
            }
        }
        let is_taken = parts.iter().any(|part| self.family.collects(part));
        let leaks = place.needs.like_serde && !parts.is_empty();
        if scope.may_collect && !is_taken && !leaks && self.uses("flatten", 8) {
            parts.push(Ty::Map(Ty::String.into(), self.ty(place.below()).into()));
        }
        let start = self.rng.usize(..=fields.len());
        for (index, part) in parts.into_iter().enumerate() {
            let mut field = unkeyed(&format!("part{index}_"), Role::Flattened, part);
            field.validates = self.uses("validate", 10);
            if self.uses("skip-if", 5) {
                field.extras.push(r#"serde(skip_serializing_if = "is_dull")"#);
            }
            fields.insert(start + index, field);
        }
        fields
    }

    fn generic_field(&mut self, parameter: Ty, place: Place) -> Field {
        let ty = match self.rng.u8(..3) {
            0 => parameter,
            1 => self.optional(parameter),
            _ => self.collection(parameter, place),
        };
        Field { validates: self.uses("validate", 8), ..Field::of(ty) }
    }

    fn keyed_field(&mut self, place: Place) -> Field {
        if self.uses("recursion", 16)
            && let Some(ancestor) = self.ancestor(place)
        {
            return Field::of(Ty::Option(Ty::Boxed(ancestor.into()).into()));
        }
        let mut ty = match self.uses("as", 14) {
            true => {
                let needs = place.needs.under_serde();
                Ty::Foreign(self.present(Place { needs, ..place }).into())
            }
            false if self.may_try_variants(place) && self.uses("untagged", 6) => {
                Ty::Map(Ty::String.into(), self.define(Form::Untagged, place.below()).into())
            }
            false => self.ty(place),
        };
        if self.one_in(4) {
            ty = self.optional(ty);
        }
        let mut field = Field { rules: self.rules(&ty), ..Field::of(ty) };
        let is_option = matches!(field.ty, Ty::Option(_));
        let is_foreign = field.ty.wire().is_some();
        match self.rng.u8(..12) {
            0 if is_option => field.role = Role::Nullable,
            1 if is_option => field.role = Role::Required,
            2 if is_option && !is_foreign && !place.needs.like_serde => {
                field.ty = Ty::Option(field.ty.into());
            }
            3 if field.ty == Ty::String => field.rules = vec![Rule::Ipv4],
            4 | 5 if Self::can_be_zero(&field) => field.fallback = Some(Fallback::Trait),
            6..10 => field.fallback = self.fallback(&field),
            _ => {}
        }
        field.validates = field.fallback.is_none() && self.uses("validate", 10);
        if self.uses("skip-if", if is_option { 3 } else { 10 }) {
            field.extras.push(match self.rng.u8(..6) {
                0..3 if is_option => r#"serde(skip_serializing_if = "Option::is_none")"#,
                0 | 3 => r#"serde(skip_serializing_if = "is_none")"#,
                4 => "serde(skip_serializing)",
                _ => r#"serde(skip_serializing_if = "is_dull")"#,
            });
        }
        if self.uses("sensitive", 16) {
            field.extras.push("mcp(sensitive)");
        }
        field
    }

    /// Whether the field's type has a `Default` that keeps the field's rules.
    pub(super) fn can_be_zero(field: &Field) -> bool {
        let keeps_zero = |rule: &Rule| matches!(rule, Rule::Max(_) | Rule::Unique | Rule::Each(_));
        let has_default = match &field.ty {
            Ty::Option(inner) | Ty::List(_, inner) | Ty::Map(_, inner) => {
                !matches!(**inner, Ty::Parameter(_))
            }
            ty => matches!(ty, Ty::Bool | Ty::Integer(..) | Ty::String | Ty::Set(_)),
        };
        has_default
            && matches!(field.role, Role::Plain | Role::Skipped(_))
            && !field.validates
            && field.rules.iter().all(keeps_zero)
    }

    /// Whatever `rules` gives a number or a string allows 3 or "ab".
    fn fallback(&mut self, field: &Field) -> Option<Fallback> {
        let published = |rust: &str, json: &str| {
            Some(Fallback::Published { rust: rust.to_owned(), json: json.to_owned() })
        };
        let (ty, by_function) = match &field.ty {
            Ty::Option(inner) => (&**inner, false),
            ty => (ty, self.one_in(3)),
        };
        match ty {
            Ty::Integer(..) if by_function => Some(Fallback::Function { path: "three", json: "3" }),
            Ty::String if by_function => Some(Fallback::Function { path: "ab", json: "\"ab\"" }),
            Ty::Integer(..) => published("3", "3"),
            Ty::F64 => published("2.5", "2.5"),
            Ty::Bool => published("true", "true"),
            Ty::String => published("\"ab\"", "\"ab\""),
            Ty::List(_, item) if **item == Ty::String => published("[\"ab\"]", "[\"ab\"]"),
            Ty::Named(id) => match &self.family.definitions[*id] {
                definition if definition.argument.is_some() => None,
                definition => match &definition.body {
                    Body::Enum(Tagging::External, variants) => {
                        let first = &variants[0];
                        matches!(first.body, Body::Unit).then_some(())?;
                        let rust = format!("T{id}::{}", first.name.ident);
                        published(&rust, &format!("{:?}", first.name.wire))
                    }
                    _ => None,
                },
            },
            _ => None,
        }
    }

    pub(super) fn rules(&mut self, ty: &Ty) -> Vec<Rule> {
        use Rule::*;
        if let Ty::Option(inner) | Ty::Boxed(inner) | Ty::Foreign(inner) = ty {
            return self.rules(inner);
        }
        if self.rng.bool() {
            return Vec::new();
        }
        let choices: &[&[Rule]] = match ty {
            Ty::Integer(..) => &[
                &[Min(1)],
                &[Max(9)],
                &[Min(2), Max(4)],
                &[ExclusiveMin(0), ExclusiveMax(4)],
                &[MultipleOf(3)],
                &[Values("[1, 3, 9]")],
            ],
            Ty::F64 => &[&[Min(1)], &[ExclusiveMin(0), Max(3)], &[ExclusiveMax(3)]],
            Ty::String => &[
                &[Min(1)],
                &[Max(2)],
                &[Min(2), Max(4)],
                &[Lowercase],
                &[Values(r#"["a", "ab"]"#)],
            ],
            Ty::List(..) => &[&[], &[Max(2)], &[Min(1)], &[Unique]],
            Ty::Map(key, _) if **key == Ty::String => &[&[], &[Max(2)], &[Keys(vec![Max(2)])]],
            Ty::Set(_) | Ty::Map(..) => &[&[Max(2)], &[Min(1)]],
            // A bound reaches through a newtype.
            Ty::Named(_) => match self.family.innermost(ty) {
                Ty::Integer(..) => &[&[Max(9)]],
                Ty::String | Ty::List(..) => &[&[Max(3)]],
                _ => &[&[]],
            },
            _ => &[&[]],
        };
        let mut rules = self.pick(choices).to_vec();
        if let Ty::List(_, item) | Ty::Map(_, item) = ty {
            // A recursive type must be able to end.
            if matches!(**item, Ty::Named(id) if self.family.definitions[id].is_recursive) {
                rules.retain(|rule| *rule != Min(1));
            }
            let each = self.rules(item);
            rules.extend((!each.is_empty()).then_some(Each(each)));
        }
        rules
    }
}
