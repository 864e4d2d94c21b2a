"""Every module here is imported, and its `@native` functions become SourceMod natives."""
