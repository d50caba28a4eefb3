package app

import (
	"cmp"
	"runtime/debug"
)

// version is set by the linker in a release.
var version string

// Version returns the release's name, or else what the Go toolchain recorded of the build.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(version, "(devel)")
}
