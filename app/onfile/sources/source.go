// Package sources keeps what a store knows of each bank or system that sends it records.
package sources

import (
	"errors"
	"slices"
	"time"

	"namesake/app/files/intake"
	"namesake/matching/update"
	"namesake/store/stored"
)

// ErrUnknown says that no source has a name.
var ErrUnknown = errors.New("there is no such source")

// Source is a bank or system whose records are on file.
type Source struct {
	Name string `json:"source"`
	// Formerly lists the names that were renamed or merged into this one, and still lead to it.
	Formerly []string `json:"formerly,omitempty"`
	// LastLoaded is zero until a load has finished.
	LastLoaded time.Time `json:"last_loaded,omitzero"`
	LastLoad   string    `json:"last_load_id,omitempty"`
	// StaleAfterDays is how long it may go without a load, or Never. Stale says that it has.
	StaleAfterDays int  `json:"stale_after_days"`
	Stale          bool `json:"stale"`
	// FileNames are those of its latest files, without their dates.
	FileNames []string       `json:"file_names,omitempty"`
	Profile   intake.Profile `json:"profile,omitzero"`
}

// describe returns a source as users see it.
func describe(kept *stored.Source, today time.Time) Source {
	source := Source{
		Name: kept.Name, LastLoad: kept.LastLoad, StaleAfterDays: staleAfterDays(kept), FileNames: kept.FileNames,
		Profile: ReadProfile(&kept.Profile),
	}
	if len(kept.LoadedAt) > 0 {
		source.LastLoaded = kept.LoadedAt[len(kept.LoadedAt)-1].Read()
	}
	deadline, hasOne := deadlineOf(kept)
	source.Stale = hasOne && deadline.StaleOn <= today.Format(time.DateOnly)
	return source
}

// IsInUse reports whether a source has been neither removed nor moved.
func IsInUse(kept *stored.Source) bool { return !kept.Removed && kept.MovedTo == "" }

// Loaded is what a source learns from a load that has finished.
type Loaded struct {
	Load      string
	At        time.Time
	FileNames []string
	Kinds     update.Kinds
	Profile   intake.Profile
}

// AddTo has a source remember the load.
func (l *Loaded) AddTo(kept *stored.Source) {
	const daysKept, namesKept = 10, 10
	sameDay := func(at stored.Time) bool { return dayOf(at) == l.At.Format(time.DateOnly) }
	kept.LoadedAt = latest(append(slices.DeleteFunc(kept.LoadedAt, sameDay), stored.TimeOf(l.At)), daysKept)
	for _, name := range l.FileNames {
		isIt := func(other string) bool { return other == name }
		kept.FileNames = latest(append(slices.DeleteFunc(kept.FileNames, isIt), name), namesKept)
	}
	kept.LastLoad, kept.Kinds = l.Load, update.Kinds(kept.Kinds).Add(l.Kinds)
	kept.Profile = StoredProfile(ReadProfile(&kept.Profile).With(l.Profile))
}

func latest[T any](list []T, most int) []T { return list[max(0, len(list)-most):] }

func dayOf(at stored.Time) string { return at.Read().Format(time.DateOnly) }

// StoredProfile returns the stored form of a profile.
func StoredProfile(p intake.Profile) stored.Profile {
	return stored.Profile{
		Map: p.Map, DateOrder: string(p.DateOrder), Encoding: p.Encoding,
		Codes:  stored.Each(p.Codes, func(c intake.Code) stored.Code { return stored.Code(c) }),
		Layout: stored.Each(p.Layout, func(c intake.FixedColumn) stored.FixedColumn { return stored.FixedColumn(c) }),
	}
}

// ReadProfile is the reverse of StoredProfile.
func ReadProfile(p *stored.Profile) intake.Profile {
	return intake.Profile{
		Map: p.Map, DateOrder: intake.DateOrder(p.DateOrder), Encoding: p.Encoding,
		Codes:  stored.Each(p.Codes, func(c stored.Code) intake.Code { return intake.Code(c) }),
		Layout: stored.Each(p.Layout, func(c stored.FixedColumn) intake.FixedColumn { return intake.FixedColumn(c) }),
	}
}
