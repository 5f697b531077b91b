package risk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/reason"
	"namesake/matching/rules"
)

// Velocity is the code of the flag for applying at many banks in a short time.
const Velocity = "velocity"

// clockSkew is how far apart two banks' clocks may be, and their applications still count for each other.
const clockSkew = 15 * time.Minute

// Occasion is when and where someone asked to open an account.
type Occasion struct {
	// At is the time that the bank gave.
	At time.Time
	// Day is the date at the bank, as 2027-01-31.
	Day  string
	Bank string
	// Checked is when it reached a desk. Release 0.1.0 did not note that.
	Checked time.Time
}

// BankKey is the same however the bank's name was capitalised or padded.
func (a *Occasion) BankKey() string { return strings.ToLower(strings.TrimSpace(a.Bank)) }

// BankDay is the same for the checks at one bank on one day.
func (a *Occasion) BankDay() string { return a.Day + a.BankKey() }

// Repeats reports whether two checks of one person are one application: at the same bank on the same day.
func (a *Occasion) Repeats(other *Occasion) bool {
	return a.Day == other.Day && a.BankKey() == other.BankKey()
}

// made is when the application was made, which cannot be after it was checked, whatever the bank's clock said.
func (a *Occasion) made() time.Time { return a.notAfterCheck(a.At) }

func (a *Occasion) notAfterCheck(t time.Time) time.Time {
	if !a.Checked.IsZero() && t.After(a.Checked) {
		return a.Checked
	}
	return t
}

// Compare orders applications by when they were made, and then by when they were checked.
func (a *Occasion) Compare(other *Occasion) int {
	return cmp.Or(a.made().Compare(other.made()), a.Checked.Compare(other.Checked))
}

// Follows reports whether an application comes after another.
func (a *Occasion) Follows(other *Occasion) bool { return a.Compare(other) > 0 }

// Within reports whether an application was made no more than some time after another.
func (a *Occasion) Within(window time.Duration, of *Occasion) bool {
	return a.made().Sub(of.made()) <= window
}

// MayFollow is Follows for another that was known when this one was checked, allowing for clocks that differ.
func (a *Occasion) MayFollow(known *Occasion) bool {
	return a.notAfterCheck(known.made()).Sub(a.made()) <= clockSkew
}

const day = 24 * time.Hour

// VelocityWindow is how far back an application can still raise another's velocity above a level.
func VelocityWindow(above answer.Risk, limits *rules.Flags) time.Duration {
	burst := time.Duration(limits.BurstHours) * time.Hour
	if above == answer.Medium {
		return burst
	}
	return max(burst, time.Duration(max(limits.ShortDays, limits.LongDays))*day)
}

// VelocityFlag judges an application by those that the same person made before it, and returns nil if all is well.
// Only those at other banks count, so a bank that checks its applicant again raises nothing.
func VelocityFlag(this *Occasion, earlier []*Occasion, limits *rules.Flags) *answer.Flag {
	if len(earlier) == 0 {
		return nil
	}
	bank := this.BankKey()
	elsewhere := slices.DeleteFunc(slices.Clone(earlier), func(other *Occasion) bool { return other.BankKey() == bank })
	// count returns how many other banks, or days at them, there are in a window.
	count := func(window time.Duration, by func(*Occasion) string) int {
		var counted []string
		for _, other := range elsewhere {
			if this.Within(window, other) {
				counted = append(counted, by(other))
			}
		}
		return distinct(counted)
	}
	raise := func(level answer.Risk, code reason.Code, n, window int) *answer.Flag {
		why := reason.Say(code, reason.Typed(strconv.Itoa(n)), reason.Typed(strconv.Itoa(window)))
		return &answer.Flag{Code: Velocity, Level: level, Confirmed: true, Reason: reason.Reason{why}}
	}
	if n := count(time.Duration(limits.BurstHours)*time.Hour, (*Occasion).BankKey); n >= limits.BurstBanks {
		return raise(answer.High, reason.AppliedAtBanks, n, limits.BurstHours)
	}
	if n := count(time.Duration(limits.ShortDays)*day, (*Occasion).BankDay); n >= limits.ShortApplications {
		return raise(answer.Medium, reason.AppliedOften, n, limits.ShortDays)
	}
	if n := count(time.Duration(limits.LongDays)*day, (*Occasion).BankDay); n >= limits.LongApplications {
		return raise(answer.Medium, reason.AppliedOften, n, limits.LongDays)
	}
	return nil
}

func distinct(values []string) int {
	slices.Sort(values)
	return len(slices.Compact(values))
}
