package risk

import (
	"cmp"
	"strings"
	"time"
)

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

// BankKey is the same however the bank's name was capitalized or padded.
func (o *Occasion) BankKey() string { return strings.ToLower(strings.TrimSpace(o.Bank)) }

// BankDay is the same for the checks at one bank on one day.
func (o *Occasion) BankDay() string { return o.Day + o.BankKey() }

// Repeats reports whether two checks of one person are one application: at the same bank on the same day.
func (o *Occasion) Repeats(other *Occasion) bool {
	return o.Day == other.Day && o.BankKey() == other.BankKey()
}

// made is when the application was made, which cannot be after it was checked, whatever the bank's clock said.
func (o *Occasion) made() time.Time { return o.notAfterCheck(o.At) }

func (o *Occasion) notAfterCheck(t time.Time) time.Time {
	if !o.Checked.IsZero() && t.After(o.Checked) {
		return o.Checked
	}
	return t
}

// Compare orders applications by when they were made, and then by when they were checked.
func (o *Occasion) Compare(other *Occasion) int {
	return cmp.Or(o.made().Compare(other.made()), o.Checked.Compare(other.Checked))
}

// Follows reports whether an application comes after another.
func (o *Occasion) Follows(other *Occasion) bool { return o.Compare(other) > 0 }

// Within reports whether an application was made no more than some time after another.
func (o *Occasion) Within(window time.Duration, of *Occasion) bool {
	return o.made().Sub(of.made()) <= window
}

// MayFollow is Follows for another that was known when this one was checked, allowing for clocks that differ.
func (o *Occasion) MayFollow(known *Occasion) bool {
	return o.notAfterCheck(known.made()).Sub(o.made()) <= clockSkew
}
