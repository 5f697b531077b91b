package disclosure

import (
	"cmp"
	"context"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/rights/dispute"
	"namesake/matching/answer"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store/stored"
)

// Dispute is one that was made of a record of the consumer's.
type Dispute struct {
	Source, ID string
	// Received is as 2027-03-14, and State is a code such as open or verified.
	Received, State string
	// Reason and Statement are the consumer's own words.
	Reason, Statement string
}

// Protection is a freeze, an alert or a block.
type Protection struct {
	// Kind and State are codes, such as initial_alert and standing.
	Kind, State string
	// The times that do not apply are zero. A freeze is lifted from the first day through the last.
	Placed, Expires, Ended, LiftedFrom, LiftedThrough time.Time
	// Phone is the number that an alert tells banks to call, and Items are the records that a block keeps out.
	Phone, Items string
}

// addDisputes goes by whom each disputed record was about, since it may have been deleted.
func (g *gatherer) addDisputes(ctx context.Context) error {
	isCase := map[string]bool{}
	for d, err := range dispute.AllWithItems(ctx, g.store) {
		if err != nil {
			return err
		}
		isCase[d.ID] = true
		form := &g.Examined.Trace.Read(d.Item).Read
		isOwn := g.hasAnyOf([]record.Ref{d.Record}) && g.goesBy(form) || d.State.IsDeleted() && g.matches(form)
		if !isOwn {
			continue
		}
		shown := Dispute{
			Source: d.Record.Source, ID: mask.ForExport(d.Item).ID, Received: string(d.Received), State: string(d.State),
		}
		if !g.isShared(d.Item) { // or else the words may be another holder's
			shown.Reason = record.Masked(words.JoinWith(" ", append([]string{d.Reason}, d.Information...)...))
			shown.Statement = record.Masked(d.Statement)
		}
		g.file.Disputes = append(g.file.Disputes, shown)
	}
	// An earlier release kept a dispute only as a decision, which may not have been made a case yet.
	for i := range g.Examined.Decisions {
		d := &g.Examined.Decisions[i]
		isOpen := d.Ruling == answer.RuledDisputed && d.State == decision.Standing
		if isOpen && !isCase[d.ID] && g.hasAnyOf([]record.Ref{d.Record}) {
			shown := Dispute{Source: d.Record.Source, ID: d.Record.ID, Received: dayOf(d.At), State: string(dispute.Open)}
			g.file.Disputes = append(g.file.Disputes, shown)
		}
	}
	slices.SortStableFunc(g.file.Disputes, func(a, b Dispute) int { return cmp.Compare(a.Received, b.Received) })
	return nil
}

func (g *gatherer) addProtections() {
	for _, k := range g.Examined.Protections.Own {
		shown := Protection{
			Kind: string(k.Kind), State: string(k.State), Phone: k.Phone,
			Placed: k.PlacedAt.Local(), Expires: k.Expires.Local(), Ended: k.EndedAt.Local(),
			Items: record.Masked(words.JoinWith("; ", stored.Each(k.Items, record.Ref.String)...)),
		}
		if k.LiftedUntil.After(time.Now()) {
			shown.LiftedFrom, shown.LiftedThrough = k.LiftedFrom.Local(), k.LastLiftedDay().Local()
		}
		g.file.Protections = append(g.file.Protections, shown)
	}
	slices.SortStableFunc(g.file.Protections, func(a, b Protection) int { return a.Placed.Compare(b.Placed) })
}
