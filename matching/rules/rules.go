// Package rules reads and writes rule sets: every number that decides a verdict or raises a flag.
package rules

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
)

// Method is how a rule set turns a comparison into a score.
type Method string

const (
	// Evidence weighs "the same person" against strangers and relatives, and scores the chance.
	Evidence Method = "evidence"
	// WeightedSum adds up similarity times weight, over the fields that both sides have.
	WeightedSum Method = "weighted_sum"
)

// Set is a rule set. Fields, levels and kinds of key go by their names.
type Set struct {
	Name      string    `toml:"name"`
	Method    Method    `toml:"method"`
	Verdicts  Verdicts  `toml:"verdicts"`
	Search    Search    `toml:"search"`
	Flags     Flags     `toml:"flags"`
	Watchlist Watchlist `toml:"watchlist"`

	// Weights belong to WeightedSum, and add up to 1.
	Weights map[string]float64 `toml:"weights"`

	// Strangers, Fields and Rivals belong to Evidence.
	Strangers Strangers                    `toml:"strangers"`
	Fields    map[string]map[string]Chance `toml:"fields"`
	Rivals    map[string]Rival             `toml:"rivals"`
}

// Verdicts are the lowest scores that earn each verdict.
type Verdicts struct {
	Match  float64 `toml:"match"`
	Review float64 `toml:"review"`
}

// Search bounds stage 1.
type Search struct {
	// ReadLimit is the most records that one check reads. An answer that needed more says that it is incomplete.
	ReadLimit int `toml:"read_limit"`
	// Cap is the most records that a key may have and still give them its boost.
	Cap int `toml:"cap"`
	// Net is the most look-alikes that go on to stage 2, beside the records that could be the applicant's
	// and those that share a tax ID or a contact.
	Net int `toml:"net"`
	// Variants is how many nicknames and spellings of a first name are looked up.
	Variants int `toml:"variants"`
	// Boosts are shared among the records under a key of each kind. A look-alike needs 1 in all.
	Boosts map[string]float64 `toml:"boosts"`
}

// Flags are the limits at which flags are raised.
type Flags struct {
	HistoryYears        int     `toml:"history_years"`
	LinkedFraudYears    int     `toml:"linked_fraud_years"`
	UnpaidHighClosures  int     `toml:"unpaid_high_closures"`
	UnpaidHighDollars   float64 `toml:"unpaid_high_dollars"`
	UnpaidMediumDollars float64 `toml:"unpaid_medium_dollars"`
	CrowdPeople         int     `toml:"crowd_people"`
	// Velocity is high in a burst, and medium over the short window or the long.
	BurstBanks        int `toml:"velocity_burst_banks"`
	BurstHours        int `toml:"velocity_burst_hours"`
	ShortApplications int `toml:"velocity_short_applications"`
	ShortDays         int `toml:"velocity_short_days"`
	LongApplications  int `toml:"velocity_long_applications"`
	LongDays          int `toml:"velocity_long_days"`
	// EstablishedDays is how old an account must be for its contacts to count as its holder's own.
	EstablishedDays int `toml:"established_days"`
	// RingHouseholds unrelated households who share phones or emails within RingDays are a ring.
	RingHouseholds int `toml:"ring_households"`
	RingDays       int `toml:"ring_days"`
	// IDNumberDays is how long an application's tax ID and document are compared with others'.
	IDNumberDays int `toml:"id_number_days"`
	// CorrectionMinutes is how soon another tax ID at the same bank is a correction.
	CorrectionMinutes int `toml:"correction_minutes"`
	// AlteredBirthYears is how far a birth date can have been moved.
	AlteredBirthYears int `toml:"altered_birth_years"`
	// ConfirmedFraudYears is how long a confirmed identity counts. Its contacts count for LinkedFraudYears.
	ConfirmedFraudYears int `toml:"confirmed_fraud_years"`
	AdultAge            int `toml:"adult_age"`
	OldestAge           int `toml:"oldest_age"`
	// ExpiredDays is for how long a document is still accepted once it has expired.
	ExpiredDays int `toml:"expired_document_days"`
}

// Strangers says how many unrelated people an applicant could be taken for.
type Strangers struct {
	PerRecord float64 `toml:"per_record"`
	// Fewest keeps a small store from making weak evidence look strong.
	Fewest float64 `toml:"fewest"`
	// Coincidence is how many strangers may be expected to share a name and birth date
	// before those two alone are no longer a match.
	Coincidence float64 `toml:"coincidence"`
	// RepeatedSlip is how much less often a difference is a mistake when each side gives its value twice.
	RepeatedSlip float64 `toml:"repeated_slip"`
	// ManRenamed is how much less often a man's surname changes than anyone's.
	ManRenamed float64 `toml:"man_renamed"`
}

// Chance is how often a level is seen between two records that both have the field.
type Chance struct {
	SamePerson float64 `toml:"same_person"`
	Stranger   float64 `toml:"stranger"`
}

// Subject says whom a rival can be taken for.
type Subject string

// The subjects.
const (
	People    Subject = "people"
	Companies Subject = "companies"
	Anyone    Subject = "anyone"
)

// Rival is someone who is not the applicant and yet looks like them, such as a twin.
type Rival struct {
	// Called completes "more likely ...".
	Called string  `toml:"called"`
	Of     Subject `toml:"of"`
	// Odds is how many such records there are for each record of the applicant's own.
	Odds float64 `toml:"odds"`
	// Fixed keeps training from changing a rival whom searches seldom return, and who so cannot be counted.
	Fixed bool `toml:"fixed"`
	// Shares is how often each field reads as the applicant's own would; otherwise it reads as a stranger's.
	Shares map[string]float64 `toml:"shares"`
	// Shows is how often a field has a telltale level, such as a twin's consecutive tax ID.
	Shows map[string]map[string]float64 `toml:"shows"`
}

// Clone returns a copy that shares nothing with the set.
func (s *Set) Clone() *Set {
	c := *s
	c.Search.Boosts, c.Weights = maps.Clone(s.Search.Boosts), maps.Clone(s.Weights)
	c.Fields, c.Rivals = cloneTables(s.Fields), maps.Clone(s.Rivals)
	for name, rival := range c.Rivals {
		rival.Shares, rival.Shows = maps.Clone(rival.Shares), cloneTables(rival.Shows)
		c.Rivals[name] = rival
	}
	return &c
}

func cloneTables[V any](tables map[string]map[string]V) map[string]map[string]V {
	c := maps.Clone(tables)
	for name, table := range c {
		c[name] = maps.Clone(table)
	}
	return c
}

// RivalNames returns the rivals' names in a fixed order.
func (s *Set) RivalNames() []string { return sorted(s.Rivals) }

// Fingerprint changes whenever any number of the set does.
func (s *Set) Fingerprint() string {
	sum := sha256.Sum256([]byte(s.TOML()))
	return hex.EncodeToString(sum[:6])
}
