package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/files/evidence"
	"namesake/app/people/links"
	"namesake/matching/record"
	"namesake/matching/words"
)

// investigator is what this file's commands ask of a store.
type investigator interface {
	Search(ctx context.Context, text string) (links.Found, error)
	Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	RevealDossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error)
	Reveal(ctx context.Context, subject dossier.Subject) (string, error)
	evidence.Desk
}

func searchCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "search TEXT...",
		Short: "Find people by a name, ID number, phone, email, address, record ID or person ID",
		Long: "Search finds customers, and whoever has applied in the last year. " +
			"It is audited, and is not an application.\n" +
			"A birth date may follow a name; an address needs its city or ZIP code.",
		Example: `  namesake search 702-919-1300
  namesake search Robert Smith 1978-12-11`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.search(ctx, desk, strings.Join(args, " "))
			})
		},
	}
}

func (s *shell) search(ctx context.Context, desk investigator, text string) error {
	found, err := desk.Search(ctx, text)
	if err != nil {
		return err
	}
	return s.printFound(found)
}

func (s *shell) printFound(found links.Found) error {
	err := printEach(s, found.People, func(p *links.Person) string {
		known := words.Join(whereKnown(p.Records, p.Inquiry, p.Applications), p.Reason)
		return cell(p.Name, 26) + " " + cell(words.ShortDate(p.Born), dayWidth+1) + cell(p.TaxID, 12) + oneLine(known)
	})
	summary := fmt.Sprintf("Read as %s: %s found. %s", found.ReadAs, words.Number(len(found.People)), found.Advice)
	s.warnf("%s", strings.TrimSpace(summary))
	return err
}

// whereKnown names a person's records and one of their inquiries, any of which is a subject for another command.
func whereKnown(records []record.Ref, inquiry string, applications int) string {
	onFile := cmp.Or(refList(records), "not on file")
	if applications == 0 {
		return onFile
	}
	return words.Join(onFile, words.Count(applications, "application")+" ("+inquiry+")")
}

func refList(refs []record.Ref) string {
	named := make([]string, len(refs))
	for i, ref := range refs {
		named[i] = ref.String()
	}
	return strings.Join(named, " ")
}

// subjectCommand is a command that does one thing with a subject.
func (s *shell) subjectCommand(
	name, short, long string, run func(context.Context, investigator, dossier.Subject) error,
) *cobra.Command {
	return &cobra.Command{
		Use: name + " SUBJECT", Short: short, Args: cobra.ExactArgs(1),
		Long:    long + "\n" + subjectHelp + "\nA person's ID, such as P1042, stands for their first record.",
		Example: "  namesake " + name + " CASE_ID\n  namesake " + name + " BANK03/R12",
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				subject, err := s.subjectOrPerson(ctx, desk, args[0])
				if err != nil {
					return err
				}
				return run(ctx, desk, subject)
			})
		},
	}
}

func showCommand(s *shell) *cobra.Command {
	var asSeen, reveal bool
	command := s.subjectCommand("show", "Show a case, a ring, an inquiry or a record, with its decisions and history",
		"Show checks the subject again as of today, without making an application.",
		func(ctx context.Context, desk investigator, subject dossier.Subject) error {
			return s.show(ctx, desk, subject, asSeen, reveal)
		})
	command.Flags().BoolVar(&asSeen, "as-seen", false, "show the answer that was given at the time")
	command.Flags().BoolVar(&reveal, "reveal", false, "show notes and other boxes as they were typed; this is audited")
	return command
}

func (s *shell) show(ctx context.Context, desk investigator, subject dossier.Subject, asSeen, reveal bool) error {
	open := desk.Dossier
	if reveal {
		open = desk.RevealDossier
	}
	file, err := open(ctx, subject)
	if err != nil {
		return err
	}
	if file.Masked {
		defer s.warnf("A number that may be a tax ID is masked here. --reveal shows it, and is audited.")
	}
	if file.Member != "" {
		defer s.warnf("%s", file.WhatIsWithheld())
	}
	if s.json {
		return s.printJSON(file)
	}
	if file.IsRing() {
		return newPage(s.stdout, true).ring(file.Ring).casework(file.Case).history(file).flush()
	}
	return newPage(s.stdout, true).alert(file).dossier(file, asSeen).casework(file.Case).history(file).flush()
}

func (p *page) applications(file *dossier.Dossier) *page {
	if file.Gone {
		p.heading("Note")
		p.paragraph(2, plain, file.WhatIsGone())
	}
	for _, link := range file.CorrectionLinks() {
		p.heading("Correction")
		p.paragraph(2, bold, link.Says)
		p.paragraph(2, faint, "namesake show "+link.Inquiry)
	}
	if len(file.Applications) > 0 {
		p.heading("Applications")
	}
	for _, a := range file.Applications {
		p.paragraph(2, plain, words.Join(words.Moment(a.At), a.Bank, a.Branch))
	}
	if ring := file.Ring; ring != nil {
		p.heading("Ring")
		p.paragraph(2, bold, words.Join(ring.Title(), ring.Standing()))
		p.paragraph(2, plain, ring.Reason)
		p.paragraph(2, faint, words.Labelled("namesake show", ring.Case))
	}
	if len(file.Linked) > 0 {
		p.heading("Linked applications")
	}
	for _, a := range file.Linked {
		p.paragraph(2, plain, words.Join(words.Moment(a.At), a.Name, a.Bank, "same "+a.Shares, a.Inquiry))
	}
	if file.MoreLinked {
		p.paragraph(2, faint, dossier.MoreLinkedNote)
	}
	return p
}

func (p *page) history(file *dossier.Dossier) *page {
	if len(file.Effects) > 0 {
		p.heading("Later checks")
	}
	for _, effect := range file.Effects {
		p.paragraph(2, plain, effect)
	}
	steps := file.History()
	if len(steps) > 0 {
		p.heading("History")
	}
	for _, step := range steps {
		p.paragraph(2, plain, words.Join(words.Moment(step.At), step.By, step.What))
		p.passage(4, plain, step.Note)
		p.paragraph(4, faint, words.Labelled("namesake show", step.Other))
		p.paragraph(4, faint, words.Labelled("namesake undo", step.Standing))
	}
	return p
}

func linksCommand(s *shell) *cobra.Command {
	return s.subjectCommand("links", "List the people joined to a subject by an ID number, phone, email or address",
		"Links follows shared values outward to customers and applicants, and marks those whose history has a flag.",
		s.listLinks)
}

func (s *shell) listLinks(ctx context.Context, desk investigator, subject dossier.Subject) error {
	graph, err := desk.Links(ctx, subject, nil)
	if err != nil {
		return err
	}
	if s.json {
		return s.printJSON(graph)
	}
	if len(graph.Edges) == 0 {
		s.warnf("No other customer or applicant shares an ID number, phone, email or address with the subject.")
	}
	if graph.Member != "" {
		defer s.warnf("Only the customers and applicants of %s were looked at.", graph.Member)
	}
	return newPage(s.stdout, true).graph(&graph).flush()
}

func (p *page) graph(g *links.Graph) *page {
	for place, value := range g.Nodes {
		if value.Kind.IsPerson() {
			continue
		}
		p.paragraph(0, bold, value.Kind.String()+" "+value.Label)
		if value.Collapsed > 0 {
			p.paragraph(2, faint, "on at least "+words.Number(value.Collapsed)+" records and applications")
		}
		for _, edge := range g.Edges {
			if person := &g.Nodes[edge.Person]; edge.Value == place {
				known := whereKnown(person.Records, person.Inquiry, person.Applications)
				p.line("  ", cell(person.Label, 26), " ", oneLine(known))
				p.paragraph(4, riskColors[person.Risk], person.Reason)
			}
		}
	}
	return p
}

func revealCommand(s *shell) *cobra.Command {
	return s.subjectCommand("reveal", "Print the whole tax ID of an applicant or a record", "Every reveal is audited.",
		s.reveal)
}

func (s *shell) reveal(ctx context.Context, desk investigator, subject dossier.Subject) error {
	whole, err := desk.Reveal(ctx, subject)
	if err != nil {
		return err
	}
	return s.printResult(map[string]string{"tax_id": whole}, oneLine(whole))
}

func evidenceCommand(s *shell) *cobra.Command {
	var out string
	command := s.subjectCommand("evidence", "Write a check, a whole case or a ring as a PDF",
		"The PDF shows what was seen at the time of the check, and what was decided since. "+
			"Tax IDs are masked, and the export is audited.",
		func(ctx context.Context, desk investigator, subject dossier.Subject) error {
			return s.saveEvidence(ctx, desk, subject, out)
		})
	command.Flags().StringVar(&out, "out", "", "the `FILE` to write (default namesake-DATE-TIME-ID.pdf)")
	return command
}

func (s *shell) saveEvidence(ctx context.Context, desk investigator, subject dossier.Subject, out string) error {
	file, err := desk.Dossier(ctx, subject)
	if err != nil {
		return err
	}
	path := cmp.Or(out, evidence.FileName(file.ID()))
	if err := evidence.Save(ctx, desk, path, file); err != nil {
		return err
	}
	s.warnf("Wrote %s.", path)
	return nil
}
