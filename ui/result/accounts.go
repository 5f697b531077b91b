package result

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/words"
	"namesake/ui/look"
)

// Accounts returns the accounts of a person's records, newest first, for a TimeLine.
func Accounts(records []answer.Record, today time.Time) []Period {
	var periods []Period
	for i := range records {
		r := &records[i].Record
		if account := normalise.History(r); account.Opened.Known() || account.IsClosed || account.OwedCents > 0 {
			period := accountPeriod(account, today)
			period.Title = strings.TrimSpace(r.Source + " " + r.Account.Type)
			periods = append(periods, period)
		}
	}
	slices.SortStableFunc(periods, func(a, b Period) int { return b.From.Compare(a.From) })
	return periods
}

func accountPeriod(account normalise.Account, today time.Time) Period {
	p := Period{From: account.Opened.Time(), To: account.Closed.Time(), Icon: look.IconDone, Colour: look.Faint}
	month := func(prefix string, day time.Time) string {
		if day.IsZero() {
			return ""
		}
		return prefix + words.Month(day)
	}
	switch {
	case !account.IsClosed:
		p.Outcome = "Open" + month(" since ", p.From)
		p.Colour, p.Ongoing = look.Accent, true
		if account.Opened.Known() {
			p.To = today
		}
	case account.Reason == normalise.Fraud:
		p.Outcome = "Closed for fraud" + month(", ", p.To)
		p.Icon, p.Colour = look.IconWarning, look.Red
	case account.Reason == normalise.Overdraft || account.Reason == normalise.ReturnedChecks:
		p.Outcome = "Closed for " + words.Phrase(string(account.Reason)) + month(", ", p.To)
		p.Icon, p.Colour = look.IconCaution, look.Amber
	default:
		p.Outcome = "Closed" + month(" ", p.To)
		if account.Owes() {
			p.Icon, p.Colour = look.IconCaution, look.Amber
		}
	}
	if account.OwedCents > 0 {
		p.Outcome = words.Join(p.Outcome, words.Dollars(account.OwedCents)+" owed")
	} else if account.OwesUnstated {
		p.Outcome = words.Join(p.Outcome, "charged off")
	}
	p.From = cmp.Or(p.From, p.To)
	return p
}
