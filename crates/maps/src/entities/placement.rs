//! Turns a draft into an entity at the place, and under the name, that its instance gives it.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, Vec3};
use navwise_core::text::{
    Span, TextError, leading_i32, leading_vec3, parse_bool, parse_int, parse_vec3, printable,
};

use super::draft::Draft;
use super::{Entities, Entity, Kind, Output, keys};
use crate::error::Result;
use crate::limits::{Budget, is_coordinate};
use crate::{Bounds, Solid};

/// Where one copy of a file goes. The default is the map itself.
#[derive(Default)]
pub(super) struct Placement {
    pub(super) transform: DAffine3,
    prefix: String,
    suffix: String,
    /// `$name`, in lower case, and its value.
    variables: Vec<(String, String)>,
}

/// A draft's values under one placement.
pub(super) struct Fields<'a> {
    pub(super) text: &'a str,
    pub(super) draft: &'a Draft,
    pub(super) placement: &'a Placement,
    pub(super) budget: &'a mut Budget,
}

impl<'a> Fields<'a> {
    /// The value of `key` with variables filled in; empty when absent. The last of several wins.
    pub(super) fn get(&mut self, key: &str) -> Result<Cow<'a, str>> {
        self.budget.spend(self.draft.pairs.len())?;
        self.fill(self.span(key))
    }

    pub(super) fn error(&self, key: &str, cause: impl std::fmt::Display) -> TextError {
        TextError::at(self.text, self.span(key), format!("{key}: {cause}"))
    }

    fn span(&self, key: &str) -> Span {
        let pair =
            self.draft.pairs.iter().rfind(|(name, _)| self.text[name.range()].eq_ignore_ascii_case(key));
        pair.map_or(Span::default(), |(_, value)| *value)
    }

    fn fill(&mut self, span: Span) -> Result<Cow<'a, str>> {
        let mut value = Cow::Borrowed(&self.text[span.range()]);
        self.budget.spend(value.len())?;
        for (variable, replacement) in &self.placement.variables {
            self.budget.spend(1 + value.len())?;
            let (mut filled, mut copied) = (String::new(), 0);
            for (at, _) in value.to_ascii_lowercase().match_indices(variable.as_str()) {
                self.budget.spend(replacement.len())?;
                filled.extend([&value[copied..at], replacement]);
                copied = at + variable.len();
            }
            if copied > 0 {
                value = Cow::Owned(filled + &value[copied..]);
            }
        }
        Ok(value)
    }

    /// As the game reads it, with a note unless it is three plain numbers.
    fn vector(&mut self, key: &str, out: &mut Entities) -> Result<DVec3> {
        let value = self.get(key)?;
        let read = Some(leading_vec3(&value)).filter(|&vector| is_coordinate(vector));
        let Vec3 { x, y, z } = read.unwrap_or(Vec3::ZERO);
        if read.is_none() {
            self.note(key, out, || {
                format!("\"{}\" lies far outside any map, and counts as 0 0 0", printable(&value))
            })?;
        } else if !value.trim().is_empty() && parse_vec3(&value).ok() != read {
            self.note(key, out, || {
                format!("\"{}\" is not three plain numbers; the game reads {x} {y} {z}", printable(&value))
            })?;
        }
        Ok(Vec3::new(x, y, z).as_dvec3())
    }

    /// As the game reads it, with a note unless it is a plain whole number or a word for "off".
    fn integer(&mut self, key: &str, out: &mut Entities) -> Result<i32> {
        let value = self.get(key)?;
        let read = leading_i32(&value);
        if !value.trim().is_empty() && parse_bool(&value) != Ok(false) && parse_int(&value) != Ok(read.into())
        {
            self.note(key, out, || {
                format!("\"{}\" is not a whole number; the game reads {read}", printable(&value))
            })?;
        }
        Ok(read)
    }

    /// Notes an odd value. It names the entity, since a line would mean little in a `.bsp` or an instance.
    fn note(&mut self, key: &str, out: &mut Entities, cause: impl FnOnce() -> String) -> Result<()> {
        let (class, name) = (self.get("classname")?, self.name()?);
        let name = if name.is_empty() { name } else { format!(" \"{}\"", printable(&name)) };
        out.note(|| format!("{}{name}: {key} {}", printable(&class), cause()));
        Ok(())
    }

    fn name(&mut self) -> Result<String> {
        let name = self.get("targetname")?;
        self.fix_up(&name)
    }

    /// Names that begin with `@` are global and those with `!` are special, so no instance changes them.
    fn fix_up(&mut self, name: &str) -> Result<String> {
        if name.is_empty() || name.starts_with(['@', '!']) {
            return Ok(name.into());
        }
        self.budget.spend(self.placement.prefix.len() + self.placement.suffix.len())?;
        Ok([&self.placement.prefix, name, &self.placement.suffix].concat())
    }

    /// Gives the entity its outputs and the keys that map logic needs.
    fn wire(&mut self, entity: &mut Entity) -> Result<()> {
        for &(key, value) in &self.draft.pairs {
            let key = &self.text[key.range()];
            if keys::is_event(key) {
                let Some(mut output) = Output::parse(key, &self.fill(value)?) else { continue };
                self.budget.spend(Budget::PER_ENTITY / 2 + key.len())?;
                output.target = self.fix_up(&output.target)?;
                Arc::make_mut(&mut entity.outputs).push(output);
            } else if keys::is_logic_key(key) {
                let value = self.fill(value)?;
                self.budget.spend(Budget::PER_PLANE)?;
                let value = if keys::is_name_key(key) { self.fix_up(&value)? } else { value.into_owned() };
                Arc::make_mut(&mut entity.keys).push((key.into(), value));
            }
        }
        Ok(())
    }

    pub(super) fn entity(&mut self, kind: Kind, out: &mut Entities) -> Result<Entity> {
        // Where a prop or a relay stands changes nothing for bots, so an odd value there needs no note.
        let origin = match kind {
            Kind::Other => keys::leading_vector(&self.get("origin")?).as_dvec3(),
            _ => self.vector("origin", out)?,
        };
        let origin = self.placement.transform.transform_point3(origin).as_vec3();
        let mut entity = Entity::point(kind, &self.name()?, origin);
        entity.class = self.get("classname")?.trim().to_ascii_lowercase().into();
        self.wire(&mut entity)?;
        entity.team = self.integer(kind.team_key(), out)?;
        entity.enabled = self.integer(kind.disabled_key(), out)? == 0;
        let tags = self.get("tags")?;
        self.budget.spend(tags.len() * 32)?;
        entity.tags = tags.split_whitespace().map(String::from).collect();
        for solid in &self.draft.solids {
            let sides = solid.planes.len();
            self.budget.spend(1 + sides * (Budget::PER_PLANE + sides * sides / 8))?;
            let solid =
                Solid { planes: solid.planes.iter().map(|p| p.moved(&self.placement.transform)).collect() };
            let Some(bounds) = solid.bounds() else {
                out.note(|| {
                    format!(
                        "a brush of {} \"{}\" is invalid, and left out",
                        printable(&entity.class),
                        printable(&entity.name)
                    )
                });
                continue;
            };
            entity.bounds = Some(entity.bounds.map_or(bounds, |so_far| Bounds::union(so_far, bounds)));
            entity.solids.push(solid);
        }
        Ok(entity)
    }

    /// The placement that this `func_instance` gives its file. `number` counts instances from 1.
    pub(super) fn instance(&mut self, number: usize, out: &mut Entities) -> Result<Placement> {
        let own = DAffine3::from_mat3_translation(
            rotation(self.vector("angles", out)?),
            self.vector("origin", out)?,
        );
        let mut placement = Placement { transform: self.placement.transform * own, ..Placement::default() };
        let name = [self.name()?, self.get("name")?.into_owned()].into_iter().find(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("InstanceAuto{number}"));
        match self.integer("fixup_style", out)? {
            0 => placement.prefix = format!("{name}-"),
            1 => placement.suffix = format!("-{name}"),
            _ => {}
        }
        for &(key, value) in &self.draft.pairs {
            if self.text[key.range()].get(..7).is_some_and(|start| start.eq_ignore_ascii_case("replace"))
                && let Some((variable, replacement)) = self.fill(value)?.split_once(' ')
                && !variable.is_empty()
            {
                self.budget.spend(Budget::PER_ENTITY)?;
                placement.variables.push((variable.to_ascii_lowercase(), replacement.into()));
            }
        }
        Ok(placement)
    }
}

/// Pitch, yaw and roll in degrees. The engine rolls about x first, then pitches about y, then yaws about z.
fn rotation(angles: DVec3) -> DMat3 {
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(|degrees| libm::sincos(degrees.to_radians()));
    let pitch = DMat3::from_cols_array(&[cp, 0.0, -sp, 0.0, 1.0, 0.0, sp, 0.0, cp]);
    let yaw = DMat3::from_cols_array(&[cy, sy, 0.0, -sy, cy, 0.0, 0.0, 0.0, 1.0]);
    let roll = DMat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, cr, sr, 0.0, -sr, cr]);
    yaw * pitch * roll
}
