//! Entities as a file states them: values still text, so that an instance can fill in its variables.

use navwise_core::text::{Dialect, Event, Reader, Span, TextError, Token, parse_vec3};

use super::Kind;
use crate::error::{Result, refuse};
use crate::limits::Budget;
use crate::{Plane, Solid};

/// Twice what the map compiler accepts. Finding a solid's box takes the square of this.
pub(super) const MAX_SIDES: usize = 256;

/// An entity of a [`Kind`], or a `func_instance`.
pub(super) struct Draft {
    /// `None` for an instance.
    pub(super) kind: Option<Kind>,
    /// Keys and values in the file's text.
    pub(super) pairs: Vec<(Span, Span)>,
    pub(super) solids: Vec<Solid>,
}

/// Reads a `.vmf` or an entity lump. Hidden entities are left out, as the compiler leaves them out.
pub(super) fn parse(text: &str, budget: &mut Budget) -> Result<Vec<Draft>> {
    if text.trim_end_matches('\0').bytes().take(64).any(|byte| byte < b'\t') {
        refuse!("this is not a map: it is neither a .bsp, a .nav, a .lmp nor text");
    }
    let mut reader = Reader::new(text, Dialect::Map);
    let mut drafts = Vec::new();
    let mut is_map = false;
    let mut block = Block::default();
    while let Some(event) = reader.next_event()? {
        let Event::Open { key, .. } = event else { continue };
        if key.is("entity") || key.is("") {
            is_map = true;
            block.read(text, &mut reader)?;
            drafts.extend(block.draft(text, budget)?);
        } else {
            is_map |= key.is("world");
            reader.skip_block()?;
        }
    }
    if !is_map {
        refuse!("this is not a map: it holds no world and no entities");
    }
    Ok(drafts)
}

/// The entity being read. Its class may come last, so everything is noted before anything is parsed.
#[derive(Default)]
struct Block<'a> {
    pairs: Vec<(Token<'a>, Token<'a>)>,
    planes: Vec<Token<'a>>,
    /// Where in `planes` each solid ends.
    solid_ends: Vec<usize>,
}

impl<'a> Block<'a> {
    const MAX_KEYS: usize = 1 << 18;

    fn read(&mut self, text: &str, reader: &mut Reader<'a>) -> Result<()> {
        self.pairs.clear();
        self.planes.clear();
        self.solid_ends.clear();
        // 0 in the entity, 1 in a solid, 2 in a side, 3 among its connections.
        let mut level = 0;
        while let Some(event) = reader.next_event()? {
            match (level, event) {
                (0, Event::Close) => break,
                (0 | 3, Event::Pair { key, value, .. }) => self.pairs.push((key, value)),
                (0, Event::Open { key, .. }) if key.is("connections") => level = 3,
                (3, Event::Close) => level = 0,
                (0, Event::Open { key, .. }) if key.is("solid") => level = 1,
                (0, Event::Open { key, .. }) if key.is("entity") => {
                    return Err(TextError::at(text, key.span, "a } is missing before this entity").into());
                }
                (1, Event::Open { key, .. }) if key.is("side") => level = 2,
                (2, Event::Pair { key, value, .. }) if key.is("plane") => self.planes.push(value),
                (1, Event::Close) => {
                    self.solid_ends.push(self.planes.len());
                    level = 0;
                }
                (_, Event::Close) => level = 1,
                (_, Event::Open { .. }) => reader.skip_block()?,
                (_, Event::Pair { .. }) => {}
            }
            if self.pairs.len() + self.planes.len() + self.solid_ends.len() > Self::MAX_KEYS {
                refuse!("an entity has more keys and brush sides than the limit of {}", Self::MAX_KEYS);
            }
        }
        Ok(())
    }

    fn get(&self, name: &str) -> &'a str {
        self.pairs.iter().rfind(|(key, _)| key.is(name)).map_or("", |(_, value)| value.text)
    }

    fn draft(&mut self, text: &str, budget: &mut Budget) -> Result<Option<Draft>> {
        let class = self.get("classname");
        let is_instance = class.trim().eq_ignore_ascii_case("func_instance");
        let kind = (!is_instance).then(|| Kind::of_class(class));
        if !is_instance && !super::has_shape(class) {
            self.planes.clear();
            self.solid_ends.clear();
            let is_wired = self.pairs.iter().any(|(key, _)| {
                key.is("targetname") || key.is("vscripts") || super::keys::is_event(key.text)
            });
            // These are of use without a name: two are reached by their class, the others tell the game mode.
            let unnamed = [
                "tf_point_nav_interface",
                "point_populator_interface",
                "tf_logic_mann_vs_machine",
                "team_train_watcher",
            ];
            if !is_wired && !unnamed.iter().any(|name| name.eq_ignore_ascii_case(class.trim())) {
                return Ok(None);
            }
        }
        budget.spend((self.pairs.len() + self.planes.len() + self.solid_ends.len()) * 16)?;
        let mut solids = Vec::new();
        let mut start = 0;
        for &end in &self.solid_ends {
            solids.push(solid(text, &self.planes[start..end])?);
            start = end;
        }
        let pairs = self.pairs.iter().map(|(key, value)| (key.span, value.span)).collect();
        Ok(Some(Draft { kind, pairs, solids }))
    }
}

pub(super) fn solid(text: &str, sides: &[Token]) -> Result<Solid> {
    if let Some(side) = sides.get(MAX_SIDES) {
        let cause = format!("a brush has more sides than the limit of {MAX_SIDES}");
        return Err(TextError::at(text, side.span, cause).into());
    }
    let mut planes = Vec::with_capacity(sides.len());
    for side in sides {
        let fault = |cause: String| TextError::at(text, side.span, format!("plane: {cause}"));
        let mut points = side.text.split(['(', ')']).filter(|point| !point.trim().is_empty());
        let [Some(a), Some(b), Some(c), None] = [(); 4].map(|()| points.next()) else {
            return Err(fault("expected three points, each as (X Y Z)".into()).into());
        };
        let point = |text| parse_vec3(text).map_err(|error| fault(error.to_string()));
        planes.extend(Plane::through([point(a)?, point(b)?, point(c)?]));
    }
    Ok(Solid { planes })
}
