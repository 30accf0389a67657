"""Go's scaffold: a module with one package, a converter and a test."""

from wiremark.languages.go.scaffold.project import GoScaffolder

SCAFFOLDER = GoScaffolder()
