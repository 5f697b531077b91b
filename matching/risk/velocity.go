package risk

import (
	"slices"
	"strconv"
	"time"

	"namesake/matching/answer"
	"namesake/matching/reason"
	"namesake/matching/rules"
)

// Velocity is the code of the flag for applying at many banks in a short time.
const Velocity = "velocity"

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
