package roll20

import (
	"strings"
	"time"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/stamp"
)

// A clock dates the messages of a page. A message's id is the better witness,
// since what the page displays has no zone, no seconds and often no date.
type clock struct {
	log  *chatlog.Log
	zone *time.Location
	// day is the last date displayed, and last the time of the last message.
	day  stamp.Stamp
	last time.Time
	// doubtIDs is set while the ids disagree with the displayed dates.
	doubtIDs bool
	// displayed is the last time parsed, which neighbours often share.
	displayed stamp.Stamp
}

// widestZone is further from UTC than any time zone is.
const widestZone = 15 * time.Hour

func (c *clock) read(id, displayed string) time.Time {
	minted := timeInID(id)
	if displayed != "" && displayed != c.displayed.Text {
		c.displayed, _ = stamp.Parse(displayed)
	}
	if displayed != "" && c.displayed.HasDate {
		c.day = c.displayed
		offset := c.day.Time(time.UTC, false).Sub(minted)
		if c.doubtIDs = offset.Abs() > widestZone; !c.doubtIDs && c.log.Zone == nil {
			c.log.Zone = time.FixedZone("", int(offset.Round(15*time.Minute).Seconds()))
		}
	}
	switch {
	case !minted.IsZero() && !c.doubtIDs:
		c.last = minted
	case displayed != "" && c.day.HasDate && c.displayed.HasClock:
		c.readDisplayed()
	}
	return c.last
}

func (c *clock) readDisplayed() {
	if c.zone == nil {
		c.log.Warn(stamp.NoZone)
	}
	at := c.displayed.On(c.day).Time(c.zone, false)
	if !c.displayed.HasDate && c.last.Sub(at) > time.Hour {
		c.day = c.day.NextDay()
		at = c.displayed.On(c.day).Time(c.zone, false)
	}
	c.last = at
}

// timeInID reads the milliseconds that start a Firebase id, or returns the zero time.
func timeInID(id string) time.Time {
	const digits = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
	if len(id) != 20 {
		return time.Time{}
	}
	millis := int64(0)
	for _, char := range []byte(id[:8]) {
		digit := strings.IndexByte(digits, char)
		if digit < 0 {
			return time.Time{}
		}
		millis = millis<<6 | int64(digit)
	}
	return chatlog.EpochMillis(float64(millis))
}
