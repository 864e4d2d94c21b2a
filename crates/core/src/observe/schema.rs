//! Which column of an observation holds what, for a given version and slot counts.

use std::ops::Range;

use super::columns::{self, MAX_BLOCK_WIDTH, scales};
use super::field::{Field, width};
use crate::error::{Result, within};
use crate::limits;

/// A run of columns on one subject, in the order of the vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// The state of the round.
    Game,
    /// The bot's score, and the change in the teams' scores.
    Score,
    /// The bot itself.
    Own,
    /// The bomb that sets the front, or another game's objective.
    Objective,
    /// One slot per teammate.
    Teammate,
    /// One slot per opponent.
    Opponent,
    /// What the mesh knows about the bot's place.
    Navigation,
    /// Class, weapon and round.
    Context,
    /// One slot per health or ammo pack.
    Pickup,
    /// The second vector, whose indices start again at 0.
    Derived,
    /// Schema 2: the way to the objective. This block and the next four follow the pickups.
    ObjectiveWay,
    /// Schema 2: the way to the hatch.
    HatchWay,
    /// Schema 2: how far the mesh reaches in eight directions.
    Reach,
    /// Schema 2: one slot per teammate, which says whether it is in sight.
    TeammateSight,
    /// Schema 2: the same per opponent.
    OpponentSight,
}

impl Block {
    /// The blocks of an observation, in order.
    pub(super) const OBSERVED: [Self; 14] = [
        Self::Game,
        Self::Score,
        Self::Own,
        Self::Objective,
        Self::Teammate,
        Self::Opponent,
        Self::Navigation,
        Self::Context,
        Self::Pickup,
        Self::ObjectiveWay,
        Self::HatchWay,
        Self::Reach,
        Self::TeammateSight,
        Self::OpponentSight,
    ];

    /// The first version of the schema that has it.
    const fn since(self) -> u32 {
        match self {
            Self::ObjectiveWay | Self::HatchWay | Self::Reach | Self::TeammateSight | Self::OpponentSight => {
                2
            }
            _ => 1,
        }
    }

    /// The word that starts the names of its columns.
    pub const fn name(self) -> &'static str {
        self.table().0
    }

    /// The number of its columns, per slot where it has slots.
    pub const fn width(self) -> usize {
        width(self.table().1)
    }

    const fn table(self) -> (&'static str, &'static [Field]) {
        match self {
            Self::Game => ("game", columns::GAME),
            Self::Score => ("score", columns::SCORE),
            Self::Own => ("self", columns::SELF),
            Self::Objective => ("objective", columns::OBJECTIVE),
            Self::Teammate => ("teammate", columns::OTHER),
            Self::Opponent => ("opponent", columns::OTHER),
            Self::Navigation => ("nav", columns::NAVIGATION),
            Self::Context => ("context", columns::CONTEXT),
            Self::Pickup => ("pickup", columns::PICKUP),
            Self::Derived => ("derived", columns::DERIVED),
            Self::ObjectiveWay => ("objective_way", columns::WAY),
            Self::HatchWay => ("hatch_way", columns::WAY),
            Self::Reach => ("mesh", columns::REACH),
            Self::TeammateSight => ("teammate", columns::SIGHT),
            Self::OpponentSight => ("opponent", columns::SIGHT),
        }
    }
}

/// One column of an observation or of the derived features.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// The block it belongs to.
    pub block: Block,
    /// Its slot, from 0, in a block that has slots.
    pub slot: Option<usize>,
    /// The quantity within the block, such as `position`.
    pub field: &'static str,
    /// `_x`, `_yaw` and the like, or nothing for a single number.
    pub axis: &'static str,
    /// The unit of the raw value.
    pub unit: &'static str,
    /// What the raw value is divided by when scaling is on.
    pub scale: f32,
    /// What it says, in a few words.
    pub meaning: &'static str,
}

impl Column {
    /// Its name in replays, such as `teammate0_position_x`.
    pub fn name(&self) -> String {
        let slot = self.slot.map(|slot| slot.to_string()).unwrap_or_default();
        format!("{}{slot}_{}{}", self.block.name(), self.field, self.axis)
    }
}

/// The layout of an observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schema {
    pub(super) version: u32,
    pub(super) teammate_slots: usize,
    pub(super) opponent_slots: usize,
}

impl Default for Schema {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Schema {
    /// The default version.
    pub const VERSION: u32 = 2;
    /// The highest version that the setting `observation_schema` may choose. Each adds columns at the end.
    pub const LATEST_VERSION: u32 = 2;
    /// The most slots for teammates, and for opponents.
    pub const MAX_SLOTS: usize = limits::SLOTS;
    /// The slots for pickups.
    pub const PICKUP_SLOTS: usize = 32;
    /// Two teammates and three opponents.
    pub const DEFAULT: Self = Self { version: Self::VERSION, teammate_slots: 2, opponent_slots: 3 };

    /// The default version with these slot counts, each at most [`Self::MAX_SLOTS`].
    pub fn new(teammate_slots: usize, opponent_slots: usize) -> Result<Self> {
        within(teammate_slots.max(opponent_slots), Self::MAX_SLOTS, "slots for teammates or opponents")?;
        Ok(Self { teammate_slots, opponent_slots, ..Self::DEFAULT })
    }

    /// Its version.
    pub const fn version(self) -> u32 {
        self.version
    }

    /// The blocks that this version has, in order.
    pub(super) fn blocks(self) -> impl Iterator<Item = Block> {
        Block::OBSERVED.into_iter().take_while(move |block| block.since() <= self.version)
    }

    /// How often the columns of `block` occur.
    #[inline(always)]
    fn repeats(self, block: Block) -> usize {
        if block.since() <= self.version { self.slots(block).unwrap_or(1) } else { 0 }
    }

    /// The number of slots in `block`, or `None` if it occurs just once.
    pub const fn slots(self, block: Block) -> Option<usize> {
        match block {
            Block::Teammate | Block::TeammateSight => Some(self.teammate_slots),
            Block::Opponent | Block::OpponentSight => Some(self.opponent_slots),
            Block::Pickup => Some(Self::PICKUP_SLOTS),
            _ => None,
        }
    }

    /// The number of columns in an observation.
    #[inline]
    pub fn width(self) -> usize {
        self.range(Block::OpponentSight).end
    }

    /// The indices of `block`, all its slots together. There are none if this version lacks it.
    // Inlined for a known block, the loop becomes a sum of the two slot counts.
    #[inline(always)]
    pub fn range(self, block: Block) -> Range<usize> {
        const WIDTHS: [usize; Block::OBSERVED.len()] = {
            let (mut widths, mut index) = ([0; Block::OBSERVED.len()], 0);
            while index < widths.len() {
                widths[index] = Block::OBSERVED[index].width();
                index += 1;
            }
            widths
        };
        let (mut end, mut range) = (0, 0..const { Block::Derived.width() });
        for (each, width) in Block::OBSERVED.iter().zip(&WIDTHS) {
            let start = end;
            end += width * self.repeats(*each);
            if *each == block {
                range = start..end;
            }
        }
        range
    }

    /// Divides each column of an observation by its scale.
    pub(super) fn scale(self, observation: &mut [f32]) {
        /// Per block, the scales of one slot's columns and their number.
        static SCALES: [([f32; MAX_BLOCK_WIDTH], usize); Block::OBSERVED.len()] = {
            let (mut all, mut index) = ([([1.0; MAX_BLOCK_WIDTH], 0); Block::OBSERVED.len()], 0);
            while index < all.len() {
                let fields = Block::OBSERVED[index].table().1;
                all[index] = (scales(fields), width(fields));
                index += 1;
            }
            all
        };
        for (block, (scales, width)) in self.blocks().zip(&SCALES) {
            for slot in observation[self.range(block)].chunks_exact_mut(*width) {
                slot.iter_mut().zip(scales).for_each(|(value, scale)| *value /= scale);
            }
        }
    }

    /// The columns of an observation, by index.
    pub fn columns(self) -> impl Iterator<Item = Column> {
        self.blocks().flat_map(move |block| self.columns_of(block))
    }

    /// The columns of one block, by index.
    pub fn columns_of(self, block: Block) -> impl Iterator<Item = Column> {
        let slots = self.slots(block);
        (0..self.repeats(block)).flat_map(move |slot| {
            block.table().1.iter().flat_map(move |field| {
                field.axes.iter().map(move |&axis| Column {
                    block,
                    slot: slots.map(|_| slot),
                    field: field.name,
                    axis,
                    unit: field.measure.unit,
                    scale: field.measure.scale,
                    meaning: field.meaning,
                })
            })
        })
    }
}
