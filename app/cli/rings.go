package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/people/rings"
	"namesake/matching/words"
)

// ringLister is what this file's command asks of a store.
type ringLister interface {
	Rings(ctx context.Context, query rings.Query) ([]*rings.Ring, error)
}

func ringsCommand(s *shell) *cobra.Command {
	var query rings.Query
	var asOf string
	command := &cobra.Command{
		Use:   "rings",
		Short: "List the groups of applications and customers that seem to be one fraud",
		Long: `A ring is some applications that share a tax ID, a document, a phone or an email with no innocent reason,
and the customers who have those too. Rings lists those that have applied in the last year, worst first.
Each has a case: "namesake show RING_ID" shows it, and "namesake cases close" decides all of its applications at once.
A member bank's investigator gets only the rings that the bank's own applications make, which have no case.`,
		Example: `  namesake rings
  namesake rings --as-of 2027-01-31 --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			query.AsOf, err = parseAsOf(asOf)
			if err != nil {
				return err
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listRings(ctx, desk, query)
			})
		},
	}
	command.Flags().StringVar(&asOf, "as-of", "", "leave out the applications after this `DATE`, as 2027-01-31")
	command.Flags().BoolVar(&query.All, "all", false, "also list the rings that are older, or have been cleared")
	return command
}

func (s *shell) listRings(ctx context.Context, desk ringLister, query rings.Query) error {
	found, err := desk.Rings(ctx, query)
	if err != nil {
		return err
	}
	err = printEach(s, found, func(r **rings.Ring) string { return describeRing(*r) })
	s.warnf("%s.", words.Count(len(found), "ring"))
	return err
}

func describeRing(r *rings.Ring) string {
	lines := []string{
		r.ID + "  " + words.ShortDay(r.Latest()) + "  " + oneLine(words.Join(r.Title(), r.Standing())),
		oneLine(r.Reason), oneLine(words.Join(r.AtStake(), strings.Join(r.Banks, ", "))),
	}
	return strings.Join(lines, "\n  ") + "\n"
}

// ring adds a whole ring: why it is one, what is at stake, who is in it and what they share.
func (p *page) ring(r *rings.Ring) *page {
	const nameWidth, bankWidth, resultWidth = 22, 12, 8
	p.paragraph(0, bold, words.Join("Ring: "+r.Title(), r.Standing()))
	p.paragraph(0, plain, r.Reason)
	p.paragraph(0, plain, "At stake: "+r.AtStake())
	p.paragraph(0, plain, words.Labelled("Banks:", strings.Join(r.Banks, ", ")))
	p.heading("Applications")
	for i := range r.Applications {
		a := &r.Applications[i]
		p.line("  ", cell(words.Moment(a.At), momentWidth), "  ", cell(a.Name, nameWidth), " ",
			cell(a.Bank, bankWidth), " ", cell(dossier.ResultOf(a), resultWidth), " ", p.paint(faint, a.Inquiry))
		if a.Outcome != "" && a.Outcome != r.Outcome {
			p.paragraph(4, faint, "Its own case: "+a.Outcome.String())
		}
	}
	if len(r.Customers) > 0 {
		p.heading("Customers")
	}
	for i := range r.Customers {
		c := &r.Customers[i]
		p.paragraph(2, plain, words.Join(c.Name, dossier.AccountsOf(c), refList(c.Records)))
	}
	p.heading("What they share")
	for i := range r.Shared {
		shared := &r.Shared[i]
		p.paragraph(2, bold, shared.Kind.String()+" "+shared.Label)
		p.paragraph(4, plain, dossier.HoldersOf(r, shared))
	}
	return p
}
