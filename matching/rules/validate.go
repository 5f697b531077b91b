package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"namesake/matching/compare"
	"namesake/matching/keys"
)

// MaxRivals is the most rivals that a rule set may name.
const MaxRivals = 15

const (
	// A check reads every record under a key, so these bound its cost.
	largestCap = 2000
	// A record takes about a kilobyte while it is compared.
	largestReadLimit = 500_000
	mostVariants     = 50
	// Products of smaller chances would round to nothing.
	smallestChance = 1e-15
)

type fault struct {
	path  []string
	cause string
}

func (f fault) String() string { return fmt.Sprintf("%q %s", strings.Join(f.path, "."), f.cause) }

// Validate reports the first thing wrong with a set that was changed in memory.
func (s *Set) Validate() error {
	if faults := s.faults(); len(faults) > 0 {
		return errors.New(faults[0].String())
	}
	return nil
}

type audit []fault

func (a *audit) require(ok bool, cause string, path ...string) bool {
	if !ok {
		*a = append(*a, fault{path, cause})
	}
	return ok
}

func (a *audit) within(value, low, high float64, path ...string) {
	if value < low || value > high || math.IsNaN(value) {
		a.require(false, fmt.Sprintf("must be from %g to %g", low, high), path...)
	}
}

func (a *audit) label(text string, path ...string) {
	printable := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
	a.require(text != "" && len(text) <= 80 && printable, "must be a line of 1 to 80 characters", path...)
}

func (a *audit) field(name string, path ...string) (compare.Field, bool) {
	field, ok := compare.FieldNamed(name)
	return field, a.require(ok, "is not a field", append(path, name)...)
}

func (a *audit) level(field compare.Field, name string, path ...string) {
	_, ok := field.LevelNamed(name)
	a.require(ok, "is not a level of this field", append(path, field.String(), name)...)
}

func (s *Set) faults() []fault {
	var a audit
	a.label(s.Name, "name")
	a.within(s.Verdicts.Match, 0.01, 0.999999, "verdicts", "match")
	a.within(s.Verdicts.Review, 0.0001, s.Verdicts.Match, "verdicts", "review")
	s.Search.audit(&a)
	s.Flags.audit(&a)
	s.Watchlist.audit(&a)
	switch s.Method {
	case Evidence:
		s.auditEvidence(&a)
	case WeightedSum:
		s.auditWeights(&a)
	default:
		a.require(false, fmt.Sprintf("must be %q or %q", Evidence, WeightedSum), "method")
	}
	return a
}

func (s *Search) audit(a *audit) {
	a.within(float64(s.ReadLimit), 1, largestReadLimit, "search", "read_limit")
	a.within(float64(s.Cap), 1, largestCap, "search", "cap")
	a.within(float64(s.Net), 1, largestCap, "search", "net")
	a.within(float64(s.Variants), 0, mostVariants, "search", "variants")
	for _, name := range sorted(s.Boosts) {
		known := false
		for _, kind := range keys.BoostedKinds() {
			known = known || kind.String() == name
		}
		a.require(known, "is not a kind of key", "search", "boosts", name)
		a.within(s.Boosts[name], 0, 1e5, "search", "boosts", name)
	}
}

func (l *Flags) audit(a *audit) {
	a.within(float64(l.HistoryYears), 1, 100, "flags", "history_years")
	a.within(float64(l.LinkedFraudYears), 1, 100, "flags", "linked_fraud_years")
	a.within(float64(l.UnpaidHighClosures), 1, 100, "flags", "unpaid_high_closures")
	a.within(l.UnpaidHighDollars, 0, 1e9, "flags", "unpaid_high_dollars")
	a.within(l.UnpaidMediumDollars, 0, 1e9, "flags", "unpaid_medium_dollars")
	a.within(float64(l.CrowdPeople), 2, 32, "flags", "crowd_people")
	a.within(float64(l.BurstBanks), 1, 1000, "flags", "velocity_burst_banks")
	a.within(float64(l.BurstHours), 1, 4320, "flags", "velocity_burst_hours")
	a.within(float64(l.ShortApplications), 1, 1000, "flags", "velocity_short_applications")
	a.within(float64(l.ShortDays), 1, 180, "flags", "velocity_short_days")
	a.within(float64(l.LongApplications), 1, 1000, "flags", "velocity_long_applications")
	a.within(float64(l.LongDays), 1, 180, "flags", "velocity_long_days")
	a.within(float64(l.EstablishedDays), 0, 3650, "flags", "established_days")
	a.within(float64(l.RingHouseholds), 2, 32, "flags", "ring_households")
	a.within(float64(l.RingDays), 1, 365, "flags", "ring_days")
	a.within(float64(l.IDNumberDays), 1, 365, "flags", "id_number_days")
	a.within(float64(l.CorrectionMinutes), 0, 1440, "flags", "correction_minutes")
	a.within(float64(l.AlteredBirthYears), 0, 10, "flags", "altered_birth_years")
	a.within(float64(l.ConfirmedFraudYears), 1, 7, "flags", "confirmed_fraud_years")
	a.within(float64(l.AdultAge), 1, 25, "flags", "adult_age")
	a.within(float64(l.OldestAge), 80, 150, "flags", "oldest_age")
	a.within(float64(l.ExpiredDays), 0, 3650, "flags", "expired_document_days")
}

func (s *Set) auditWeights(a *audit) {
	sum := 0.0
	for _, name := range sorted(s.Weights) {
		a.field(name, "weights")
		a.within(s.Weights[name], 0, 1, "weights", name)
		sum += s.Weights[name]
	}
	a.require(math.Abs(sum-1) < 0.005, fmt.Sprintf("add up to %.3g, not 1", sum), "weights")
}

func (s *Set) auditEvidence(a *audit) {
	a.within(s.Strangers.PerRecord, 1e-6, 1e3, "strangers", "per_record")
	a.within(s.Strangers.Fewest, 1, 1e10, "strangers", "fewest")
	a.within(s.Strangers.Coincidence, 0, 1, "strangers", "coincidence")
	a.within(s.Strangers.RepeatedSlip, 1e-6, 1, "strangers", "repeated_slip")
	a.within(s.Strangers.ManRenamed, 1e-6, 1, "strangers", "man_renamed")
	for _, name := range sorted(s.Fields) {
		field, ok := a.field(name, "fields")
		if ok {
			for _, level := range sorted(s.Fields[name]) {
				a.level(field, level, "fields")
			}
		}
	}
	for field := range compare.Fields {
		for _, level := range field.Levels() {
			name, levelName := field.String(), level.String()
			chance, ok := s.Fields[name][levelName]
			a.require(ok, "is missing", "fields", name, levelName)
			if ok {
				a.within(chance.SamePerson, smallestChance, 1, "fields", name, levelName, "same_person")
				a.within(chance.Stranger, smallestChance, 1, "fields", name, levelName, "stranger")
			}
		}
	}
	a.require(len(s.Rivals) <= MaxRivals, fmt.Sprintf("may number at most %d", MaxRivals), "rivals")
	for _, name := range s.RivalNames() {
		rival := s.Rivals[name]
		rival.audit(a, name)
	}
}

func (r *Rival) audit(a *audit, name string) {
	plain := name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
	a.require(plain, "must be named in lower-case letters, digits and _", "rivals", name)
	a.label(r.Called, "rivals", name, "called")
	isSubject := slices.Contains([]Subject{People, Companies, Anyone}, r.Of)
	a.require(isSubject, "must be people, companies or anyone", "rivals", name, "of")
	a.within(r.Odds, 0, 1e3, "rivals", name, "odds")
	for _, field := range sorted(r.Shares) {
		a.field(field, "rivals", name, "shares")
		a.within(r.Shares[field], 0, 1, "rivals", name, "shares", field)
	}
	for _, fieldName := range sorted(r.Shows) {
		field, ok := a.field(fieldName, "rivals", name, "shows")
		if !ok {
			continue
		}
		sum := r.Shares[fieldName]
		for _, level := range sorted(r.Shows[fieldName]) {
			a.level(field, level, "rivals", name, "shows")
			a.within(r.Shows[fieldName][level], 0, 1, "rivals", name, "shows", fieldName, level)
			sum += r.Shows[fieldName][level]
		}
		a.require(sum <= 1.01, "and the field's share add up to more than 1", "rivals", name, "shows", fieldName)
	}
}

func sorted[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }
