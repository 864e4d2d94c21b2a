//! The keys and values that the game and sigsegv-mvm know. The game compares them without regard to case.

use std::sync::OnceLock;

use navwise_core::text::did_you_mean;

/// The words that may stand in one place. Each list has spaces between its words.
pub(super) struct Vocabulary {
    /// What such a word is, to follow "is not".
    pub(super) what: &'static str,
    stock: &'static str,
    /// Those that sigsegv-mvm adds.
    extended: &'static str,
    /// Each word, and whether sigsegv-mvm adds it.
    words: OnceLock<Vec<(&'static str, bool)>>,
}

impl Vocabulary {
    const fn new(what: &'static str, stock: &'static str, extended: &'static str) -> Self {
        Self { what, stock, extended, words: OnceLock::new() }
    }

    fn words(&self) -> &[(&'static str, bool)] {
        let split =
            |list: &'static str, is_extended| list.split_whitespace().map(move |word| (word, is_extended));
        self.words.get_or_init(|| split(self.stock, false).chain(split(self.extended, true)).collect())
    }

    /// Whether a word needs sigsegv-mvm; `None` if it is unknown.
    pub(super) fn is_extended(&self, word: &str) -> Option<bool> {
        self.words()
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(word))
            .map(|&(_, is_extended)| is_extended)
    }

    pub(super) fn likely_meant(&self, word: &str) -> Option<&'static str> {
        did_you_mean(word, self.words().iter().map(|&(known, _)| known))
    }
}

pub(super) static SCHEDULE: Vocabulary = Vocabulary::new(
    "a key of a mission",
    "AddSentryBusterWhenDamageDealtExceeds AddSentryBusterWhenKillCountExceeds Advanced \
     CanBotsAttackWhileInSpawnRoom EventPopfile FixedRespawnWaveTime IsEndless Mission PeriodicSpawn \
     RandomPlacement RespawnWaveTime StartingCurrency Templates Wave",
    "Accelerate AimTrackingIntervalMultiplier AirAccelerate AllowBluPlayerReanimators \
     AllowBombBuffsForPlayerCarriers AllowBotExtraSlots AllowBotsSapPlayers AllowCivilianClass \
     AllowFlagCarrierToFight AllowJoinTeamBlue AllowJoinTeamBlueMax AllowMultipleSappers \
     AllowUpgradesForUnintendedClassWeapons AutoWeaponStrip BluHumanBotTeleporter BluHumanFlagCapture \
     BluHumanFlagPickup BluHumanInfiniteAmmo BluHumanInfiniteCloak BluHumanSpawnNoShoot \
     BluHumanSpawnProtection BluHumanTeleportOnSpawn BluPlayersAreRobots BodyPartScaleSpeed \
     BonusRatioFull BonusRatioHalf BotHumansHaveEyeGlow BotHumansHaveRobotVoice BotPushaway \
     BotsAreHumans BotsDropSpells BotsRandomCrit BotsUsePlayerTeleporters BotTeleportUberDuration \
     BuildingSpawnTemplate BunnyHop BurnTimeFasterBurn BuybacksPerWave ClassLimit ConchHealthOnHit \
     ConchSpeedBoost CreditsBetterRadiusCollection CustomEyeParticle CustomNavFile \
     CustomScriptSoundFile CustomScriptSounds CustomUpgradesFile CustomWeapon DeathPenalty \
     DefaultMiniBossScale Description DisableSound DisableUpgradeStations DisallowUpgrade \
     DisplayRobotDeathNotice DoubleDonkWindow EnableDominations EnemyTeamForReverse EngineerPushRange \
     ExtendedUpgrades ExtendedUpgradesNoUndo ExtendedUpgradesOnly ExtendedUpgradesV2 \
     ExtraBotSlotsNoDeathcam ExtraBotSlotsReservedNormalSlotCount ExtraLoadoutItems ExtraSpawnPoint \
     ExtraTankPath FastEntityNameLookup FastNPCUpdate FastWholeMapBuildInTriggersMinRadius \
     FastWholeMapTriggers FixedBuybacks FixedRespawnWaveTimeBlue FixHuntsmanDamageBonus \
     FixSetCustomModelInput FixWavespawnReserveSlotsOnDisabledSpawnbot FlagCarrierMovementPenalty \
     FlagEscortCountOffset FlagResetTime ForceHoliday ForceItem ForceItemNoRemove ForceRedMoney \
     ForceRobotBleed GiantsDropRareSpells GrapplingHook HandModelOverride HealOnKillOverhealMelee \
     HHHAttackRange HHHChaseDuration HHHChaseRange HHHHealthBase HHHHealthPerPlayer \
     HHHNoControlPointLogic HHHNonSolidToPlayers HHHQuitRange HHHTerrifyRange HumansMustJoinTeam \
     ImprovedAirblast ItemAttributes ItemBlacklist ItemReplacement ItemWhitelist LoseTime LuaScript \
     LuaScriptFile MarkedForDeathLifetime MaxActiveSkeletons MaxEntitySpeed MaxRedPlayers MaxSpectators \
     MaxSpeedLimit MaxTotalPlayers MedievalMode MedigunShieldDamage MinibossSentrySingleKill \
     MissionUnloadOutput NoBluHumanFootsteps NoCreditsVelocity NoCritPumpkin NoHolidayPickups \
     NoJoinMidwave NoMissionInfo NoMvMDeathTune NoReanimators NoRedBotsRandomCrit \
     NoRedSniperBotHeadshots NoRomevisionCosmetics NoSapUnownedBuildings NoSkeletonSplit \
     NoThrillerTaunt NoWranglerShield NPCLagCompensation OverrideParticles OverrideSounds \
     PathTrackIsServerEntity PlayerAddCond PlayerAttributes PlayerItemEquipSpawnTemplate PlayerMiniboss \
     PlayerMiniBossMinRespawnTime PlayerRobotsUsePlayerAnimation PlayerScale PlayerShootTemplate \
     PlayerSpawnOnceTemplate PlayerSpawnTemplate PlayerWeaponDeploySpawnTemplate PointTemplates \
     PrecacheDecal PrecacheGeneric PrecacheModel PrecacheParticle PrecacheScriptSound \
     PrecacheSentenceFile PrecacheSound PreloadDecal PreloadGeneric PreloadModel PreloadSentenceFile \
     PreloadSound RedPlayersAreRobots RemoveBluVelocityLimit RemoveBotExpressions RemoveGrapplingHooks \
     RemoveUnusedOffhandViewmodel RespawnWaveTimeBlue RespecEnabled RespecLimit \
     RestoreNegativeDamageHealing RestoreNegativeDamageOverheal ReverseWinConditions Ribit RobotLimit \
     SandmanStun ScriptSoundOverrides SendBotsToSpectatorImmediately SentryBusterFriendlyFire \
     SentryHintBombBackwardRange SentryHintBombForwardRange SentryHintMinDistanceFromBomb SetCreditTeam \
     SniperAllowHeadshots SniperHideLasers SpawnTemplate SpellBookNormalRoll SpellBookRareRoll \
     SpellDropForBotsInTeam SpellDropRateCommon SpellDropRateGiant SpellsEnabled StandableHeads \
     StealthDamageReduction StuckTimeMultiplier TextPrintTime TurboPhysics UpgradeStationKeepWeapons \
     UseOriginalAnimsForUnintendedClassWeapons VacNumCharges VanillaMode WaveStartCountdown \
     ZombiesNoWave666",
);

pub(super) static WAVE: Vocabulary = Vocabulary::new(
    "a key of a Wave",
    "Checkpoint Description DoneOutput InitWaveOutput Sound StartWaveOutput WaitWhenDone WaveSpawn",
    "BlueTeamWipeCausesWaveLoss CustomMaxWaveNumber CustomWaveNumber Explanation \
     FinishingWaveAndPlayerWipeCausesWaveLoss FinishingWaveCausesWaveLoss ForceItem ForceItemNoRemove \
     HalloweenBoss ItemAttributes PlayerAddCond PlayerAttributes RedTeamWipeCausesWaveLoss SentryGun \
     SoundLoop SpawnTemplate",
);

pub(super) static WAVE_SPAWN: Vocabulary = Vocabulary::new(
    "a key of a WaveSpawn",
    "ClosestPoint DoneOutput DoneWarningSound FirstSpawnOutput FirstSpawnWarningSound LastSpawnOutput \
     LastSpawnWarningSound MaxActive Name RandomSpawn SpawnCount StartWaveOutput StartWaveWarningSound \
     Support Template TotalCount TotalCurrency WaitBeforeStarting WaitBetweenSpawns \
     WaitBetweenSpawnsAfterDeath WaitForAllDead WaitForAllSpawned Where",
    "DoneMessage FirstSpawnMessage HideIcon LastSpawnMessage StartDisabled StartWaveMessage",
);

pub(super) static MISSION: Vocabulary = Vocabulary::new(
    "a key of a Mission block",
    "BeginAtWave ClosestPoint CooldownTime DesiredCount InitialCooldown Objective RunForThisManyWaves \
     Where",
    "SuppressSentryBusterModel TargetBluSentries",
);

pub(super) static OBJECTIVES: Vocabulary =
    Vocabulary::new("an Objective", "DestroySentries Engineer SeekAndDestroy Sniper Spy", "");

pub(super) static PERIODIC_SPAWN: Vocabulary =
    Vocabulary::new("a key of a PeriodicSpawn", "ClosestPoint When Where", "");

pub(super) static WHEN: Vocabulary = Vocabulary::new("a key of a When block", "MaxInterval MinInterval", "");

pub(super) static RANDOM_PLACEMENT: Vocabulary =
    Vocabulary::new("a key of a RandomPlacement", "Count MinimumSeparation NavAreaFilter", "");

pub(super) static SPAWNERS: Vocabulary = Vocabulary::new(
    "a spawner",
    "Mob RandomChoice SentryGun Squad Tank TFBot",
    "BotNPC HalloweenBoss PointTemplate",
);

pub(super) static SQUAD: Vocabulary = Vocabulary::new(
    "a key of a Squad",
    "FormationSize ShouldPreserveSquad",
    "NextSpawnerClone NoFormation NoWaitForFormation",
);

pub(super) static BOT: Vocabulary = Vocabulary::new(
    "a key of a TFBot",
    "AutoJumpMax AutoJumpMin Class ClassIcon EventChangeAttributes Health Name Scale TeleportWhere \
     Template",
    "Action AddTemplate DropWeapon EventChangeAttributesSig ForceRomeVision Neutral NoIdleSound \
     PreferExtraSlots PreferNormalSlots SpawnTemplate SuppressTimedFetchFlag",
);

pub(super) static BOT_OR_EVENT: Vocabulary = Vocabulary::new(
    "a key of a TFBot",
    "Attributes BehaviorModifiers CharacterAttributes Item ItemAttributes MaxVisionRange Skill Tag \
     WeaponRestrictions",
    "ActionOverride AddAttribute AddCond AdditionalStepSound AimAt AimLeadProjectileSpeed AimOffset \
     AimTrackingInterval AlwaysGlow Bodygroup BodyPartScaleSpeed ChangeAttributes ClientCommand \
     CustomEyeGlowColor CustomEyeParticle CustomWeaponModel DamageAppliesCond DeathSound \
     DesiredAttackRange ExtAttr FastUpdate FireInput FireSound FireWeapon FOV GrapplingHookRange \
     HeadRotateSpeed HomingRockets IgnoreBotsWithTag IgnoreNavAvoid InterruptAction ItemColor ItemModel \
     KeepAway KeepAwayRadius Message MoveBehindEnemy NoBombUpgrades NoCrouchButtonRelease NoGlow \
     NoGrappleWalls NoPushaway PainSound Path PreferClass PreferTeam RemoveAttribute \
     RemoveHookFromPlayerTargetWhenClose RingOfFire RocketCustomModel RocketCustomParticle RocketJump \
     SeeThroughWalls Sequence ShootTemplate Skin Spell SpellDropRateCommon SpellDropRateRare Spray \
     SprayFile StripItem StripItemSlot Taunt UseBestWeapon UseBusterModel UseCustomModel \
     UseHumanAnimations UseHumanModel UseMeleeThreatPrioritization VoiceCommand WeaponResist \
     WeaponSwitch",
);

pub(super) static SKILLS: Vocabulary = Vocabulary::new("a Skill", "Easy Expert Hard Normal", "");

pub(super) static WEAPON_RESTRICTIONS: Vocabulary = Vocabulary::new(
    "a value of WeaponRestrictions",
    "MeleeOnly PrimaryOnly SecondaryOnly",
    "BuildingOnly PDAOnly",
);

pub(super) static BEHAVIOR_MODIFIERS: Vocabulary =
    Vocabulary::new("a value of BehaviorModifiers", "Mobber Push", "");

pub(super) static ATTRIBUTES: Vocabulary = Vocabulary::new(
    "a value of Attributes",
    "Aggressive AirChargeOnly AlwaysCrit AlwaysFireWeapon AutoJump BecomeSpectatorOnDeath BlastImmune \
     BulletImmune DisableDodge FireImmune HoldFireUntilFullReload IgnoreEnemies IgnoreFlag MiniBoss \
     Parachute ProjectileShield RemoveOnDeath RetainBuildings SpawnWithFullCharge SuppressFire \
     TeleportToHint UseBossHealthBar VaccinatorBlast VaccinatorBullets VaccinatorFire",
    "",
);

pub(super) static TANK: Vocabulary = Vocabulary::new(
    "a key of a Tank",
    "Health Name OnBombDroppedOutput OnKilledOutput Skin Speed StartingPathTrackNode",
    "ClassIcon CritImmune DeploySound DestroyTemplate DisableBomb DisableChildModels DisableSmokestack \
     DisableTracks EngineLoopSound ForceRomeVision Gravity Immobile IsCrit IsMiniBoss MaxTurnRate Model \
     NoCrushDamage NoScreenShake OffsetZ PingSound ReplaceModelCollisions RotatePitch Scale \
     SolidToBrushes SpawnTemplate StartSound TeamNum Template TriggerDestroyBuildingFix",
);

pub(super) static OUTPUT: Vocabulary = Vocabulary::new("a key of an output", "Action Delay Param Target", "");
