//! The kinds of finding. Each is declared once, with its documentation, in the file that raises it.

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The map or mission is broken for robots, or a part of it could not be checked.
    Error,
    /// Something does not do what its author meant.
    Warning,
    /// Worth knowing, and often intended.
    Note,
}

impl Severity {
    /// The name used in JSON and in the terminal.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// What decides whether a rule's findings are kept on a map that is not as expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    /// The rule says something true of a map of any game mode.
    AnyMode,
    /// The rule compares the mesh with the entities, and so means nothing when the mesh is another map's.
    RightMesh,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Declaration {
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
    pub(crate) scopes: &'static [Scope],
    pub(crate) means: &'static str,
    pub(crate) why: &'static str,
    pub(crate) fix: &'static str,
}

/// What a finding is about. Its texts are sentences in Markdown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule(pub(crate) &'static Declaration);

impl Rule {
    /// The name used in JSON, in baselines and in the terminal.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The severity of its findings, but for the cases that [`Rule::means`] names.
    pub fn severity(self) -> Severity {
        self.0.severity
    }

    /// When it is raised.
    pub fn means(self) -> &'static str {
        self.0.means
    }

    /// What follows from it in the game.
    pub fn why(self) -> &'static str {
        self.0.why
    }

    /// What to do in general. Each finding has advice for its own case.
    pub fn fix(self) -> &'static str {
        self.0.fix
    }

    pub(crate) fn has_scope(self, scope: Scope) -> bool {
        self.0.scopes.contains(&scope)
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// Declares a file's rules as constants of [`Rule`], and lists them in its `RULES`, in the order of reporting.
macro_rules! rules {
    ($(
        $constant:ident = $name:literal, $severity:ident $(, $scope:ident)* {
            means: $means:literal,
            why: $why:literal,
            fix: $fix:literal,
        }
    )+) => {
        impl $crate::rule::Rule {
            $(
                #[doc = $means]
                pub const $constant: Self = Self(&$crate::rule::Declaration {
                    name: $name,
                    severity: $crate::rule::Severity::$severity,
                    scopes: &[$($crate::rule::Scope::$scope),*],
                    means: $means,
                    why: $why,
                    fix: $fix,
                });
            )+
        }

        pub(crate) const RULES: &[$crate::rule::Rule] = &[$($crate::rule::Rule::$constant),+];
    };
}
pub(crate) use rules;
