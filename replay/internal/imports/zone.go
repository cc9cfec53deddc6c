package imports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/stamp"
)

// inZone reads a log, and gives it the fallback time zone if neither the options nor the file have one.
func (o Options) inZone(read func(chatlog.Options) (*chatlog.Log, error)) (*chatlog.Log, error) {
	log, err := read(o.Options)
	switch {
	case err != nil || o.Zone != nil || o.fallbackZone == nil:
		return log, err
	case slices.Contains(log.Warnings, stamp.NoZone):
		// Only now is it known whether the file gives its zone away.
		own := log.Zone
		o.Zone = cmp.Or(own, o.fallbackZone)
		if log, err = read(o.Options); err != nil {
			return nil, err
		}
		if log.Zone = o.Zone; own == nil {
			log.Warn(fmt.Sprintf("The file's times name no time zone, and were read as %s.", o.Zone))
		}
	case !strings.HasPrefix(log.Format, "tally"):
		// A tally's bare dates are midnights in UTC, which another zone would move to the day before.
		log.Zone = cmp.Or(log.Zone, o.fallbackZone)
	}
	return log, nil
}
