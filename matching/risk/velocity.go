package risk

import (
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

// Application is when and where someone asked to open an account.
type Application struct {
	At time.Time
	// Day is the date at the bank, as 2027-01-31.
	Day  string
	Bank string
}

// BankKey is the same however the bank's name was capitalised or padded.
func (a *Application) BankKey() string { return strings.ToLower(strings.TrimSpace(a.Bank)) }

// Repeats reports whether two checks of one person are one application: at the same bank on the same day.
func (a *Application) Repeats(other *Application) bool {
	return a.Day == other.Day && a.BankKey() == other.BankKey()
}

// VelocityFlags judges an application by the same person's others, as things stood when it was made.
// Only those at other banks count, so a bank that checks its applicant again raises nothing.
func VelocityFlags(this *Application, others []Application, limits *rules.Flags) []answer.Flag {
	const day = 24 * time.Hour
	// count returns how many banks were applied to in a window, and how many times.
	count := func(window time.Duration) (banks, applications int) {
		var atBanks, onDays []string
		for i := range others {
			other := &others[i]
			if age := this.At.Sub(other.At); age >= 0 && age <= window && other.BankKey() != this.BankKey() {
				atBanks, onDays = append(atBanks, other.BankKey()), append(onDays, other.Day+other.BankKey())
			}
		}
		return distinct(atBanks), distinct(onDays)
	}
	raise := func(level answer.Risk, code reason.Code, n, window int) []answer.Flag {
		why := reason.Say(code, reason.Typed(strconv.Itoa(n)), reason.Typed(strconv.Itoa(window)))
		return []answer.Flag{{Code: Velocity, Level: level, Confirmed: true, Reason: reason.Reason{why}}}
	}
	if banks, _ := count(time.Duration(limits.BurstHours) * time.Hour); banks >= limits.BurstBanks {
		return raise(answer.High, reason.AppliedAtBanks, banks, limits.BurstHours)
	}
	if _, n := count(time.Duration(limits.ShortDays) * day); n >= limits.ShortApplications {
		return raise(answer.Medium, reason.AppliedOften, n, limits.ShortDays)
	}
	if _, n := count(time.Duration(limits.LongDays) * day); n >= limits.LongApplications {
		return raise(answer.Medium, reason.AppliedOften, n, limits.LongDays)
	}
	return nil
}

func distinct(values []string) int {
	slices.Sort(values)
	return len(slices.Compact(values))
}
