package insights

import (
	"context"
	"slices"
	"time"

	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
)

var errOtherBank = badQuestion("you can see only your own bank's figures")

// BankInView returns the bank whose figures a caller gets on asking for one, or with no name for all.
// A member always gets their own, and is refused any other, whether or not it exists.
func BankInView(ctx context.Context, asked string) (string, error) {
	switch grant := access.From(ctx); {
	case grant.SeesAll():
		return asked, nil
	case grant.Bank == "" || asked != "" && asked != grant.Bank:
		return "", errOtherBank
	default:
		return grant.Bank, nil
	}
}

// narrow adds the filters that the caller did not write. They apply before anything is grouped or shared out,
// so a member's answer is what it would be if no other bank were on file.
func (q *Question) narrow(ctx context.Context) error {
	own, err := BankInView(ctx, "")
	if err != nil {
		return err
	}
	whose := q.Over.Whose()
	wantsPractice := q.Practice
	for _, f := range slices.Concat(q.Where, q.Of) {
		// An answer of nothing would pass for the other bank's.
		if own != "" && f.Dimension == whose && !f.Not && !slices.Contains(f.Values, own) {
			return errOtherBank
		}
		if f.Dimension == Kind && !f.Not && slices.Contains(f.Values, string(inquiry.Practice)) {
			wantsPractice = true
		}
	}
	q.Where = slices.Clone(q.Where)
	if own != "" {
		q.Where = append(q.Where, Filter{Dimension: whose, Values: []string{own}})
	}
	if q.Over == Inquiries && !wantsPractice {
		q.Where = append(q.Where, Filter{Dimension: Kind, Values: []string{string(inquiry.Practice)}, Not: true})
	}
	return nil
}

// Keeps returns a test of whether a moment is within the days of a complete question.
func (q *Question) Keeps(now time.Time) func(time.Time) bool {
	zone := q.Zone.orLocal()
	first, last, _ := q.days(zone.wall(now.Unix())) // checked by Complete
	return func(at time.Time) bool {
		start := zone.wall(at.Unix()).start(Day)
		return first <= start && start <= last
	}
}
