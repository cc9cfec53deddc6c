package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/stream"
)

// release is set by the release script.
var release string

func version() string {
	if build, known := debug.ReadBuildInfo(); known {
		return cmp.Or(release, build.Main.Version, "(devel)")
	}
	return cmp.Or(release, "(devel)")
}

type versionCommand struct{ jsonFlag }

func (v *versionCommand) Run(con *console) error {
	system := runtime.GOOS + "/" + runtime.GOARCH
	if v.JSON {
		return con.printJSON(map[string]any{
			"version": version(), "format": events.Format, "rules": engine.RulesVersion, "nats": stream.NATSVersion, "go": runtime.Version(), "system": system,
		})
	}
	_, err := fmt.Fprintf(con.out, "skald %s\njournal format %d, rules version %d, NATS %s, %s, %s\n",
		version(), events.Format, engine.RulesVersion, stream.NATSVersion, runtime.Version(), system)
	return err
}
