package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/files/sheet"
	"namesake/app/people"
	"namesake/app/people/register"
	"namesake/app/people/roster"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store/stored"
)

func peopleCommand(s *shell) *cobra.Command {
	var query people.Query
	var out string
	command := &cobra.Command{
		Use:   "people [PERSON_ID | SOURCE/RECORD_ID]",
		Short: "List everyone on file with their records, or a bank's duplicate customers",
		Long: `People lists everyone on file, each under an ID that lasts, or one person by an ID or a record.
The first run works out the whole file, and later runs only what has changed.

--out saves a spreadsheet with a row for each record. It appears whole or not at all, with tax IDs masked.
A list that has names in it is audited. --json lists only IDs and records, and is the fastest.`,
		Example: `  namesake people
  namesake people P1042
  namesake people BANK03/R12
  namesake people --duplicates --source BANK03 --out duplicates.xlsx
  namesake people --json > people.jsonl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 1 {
				if query != (people.Query{}) || out != "" {
					return wrongUsage("--source, --duplicates, --afresh and --out are for a list, not for one person")
				}
				return s.showPerson(command.Context(), args[0])
			}
			if _, err := sheet.FormatOf(out); err != nil && command.Flags().Changed("out") {
				return usageError{err}
			}
			defer collectForPeople()()
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				if out != "" {
					return s.savePeople(ctx, desk, query, out)
				}
				return s.listPeople(ctx, desk, query)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&query.Source, "source", "", "list only the customers of the source with this `NAME`")
	flags.BoolVar(&query.Duplicates, "duplicates", false, "list only those with more than one record")
	flags.BoolVar(&query.Afresh, "afresh", false, "work people out anew, with no IDs, from the --source alone")
	flags.StringVar(&out, "out", "", "save the list as this .xlsx or .csv `FILE`")
	return command
}

func (s *shell) listPeople(ctx context.Context, desk *app.Desk, query people.Query) error {
	if s.json {
		_, err := desk.WritePeople(ctx, query, s.stdout)
		return err
	}
	out := bufio.NewWriter(s.stdout)
	listed, err := roster.Visit(ctx, desk, query, func(p *roster.Person) {
		if p.ID != 0 {
			fmt.Fprintf(out, "%-9s ", p.ID)
		}
		refs := stored.Each(p.Records, func(r roster.Record) record.Ref { return r.Ref })
		fmt.Fprintln(out, cell(p.Name(), 30), oneLine(refList(refs)))
	})
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	s.warnf("Listed %s.", listed)
	return nil
}

func (s *shell) savePeople(ctx context.Context, desk roster.Desk, query people.Query, out string) error {
	listed, err := roster.Save(ctx, desk, query, out)
	if err != nil {
		return err
	}
	return s.printResult(map[string]any{"out": out, "people": listed.People, "records": listed.Records},
		fmt.Sprintf("Wrote %s to %s, with tax IDs masked.", listed, out))
}

func (s *shell) showPerson(ctx context.Context, text string) error {
	lookup := people.Lookup{ID: people.IDIn(text), Record: subjectOf(text).Record}
	if lookup == (people.Lookup{}) {
		return wrongUsage("name a person by an ID, such as P1042, or by a record, such as BANK03/R12")
	}
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		person, err := desk.Person(ctx, lookup)
		if err != nil {
			return err
		}
		if s.json {
			return s.printJSON(person)
		}
		if lookup.ID != 0 && lookup.ID != person.ID {
			s.printf("%s was merged, and now leads to %s.", lookup.ID, person.ID)
		}
		return s.printPerson(ctx, desk, person)
	})
}

func (s *shell) printPerson(ctx context.Context, desk investigator, person *register.Person) error {
	if len(person.Records) == 0 {
		s.printf("%s no longer has a record on file.", person.ID)
		return nil
	}
	found, err := desk.Search(ctx, cmp.Or(person.ID.String(), person.Records[0].String()))
	if err != nil {
		return err
	}
	heading := person.ID.String()
	if len(found.People) > 0 {
		heading = words.Join(heading, found.People[0].Name, words.ShortDate(found.People[0].Born))
	}
	s.printf("%s", oneLine(heading))
	for _, ref := range person.Records {
		s.printf("  %s", oneLine(ref.String()))
	}
	if len(person.Merged) > 0 {
		s.printf("Earlier IDs: %s", words.List(stored.Each(person.Merged, register.ID.String)))
	}
	return nil
}

// subjectOrPerson is subjectOf, and also takes a case's number, or a person's ID for their first record.
func (s *shell) subjectOrPerson(ctx context.Context, desk *app.Desk, text string) (dossier.Subject, error) {
	if answer.IsCaseNumber(text) {
		return caseNumbered(ctx, desk, text)
	}
	id := people.IDIn(text)
	if id == 0 {
		return subjectOf(text), nil
	}
	person, err := desk.Person(ctx, people.Lookup{ID: id})
	if err != nil {
		return dossier.Subject{}, err
	}
	if len(person.Records) == 0 {
		return dossier.Subject{}, fmt.Errorf("%s no longer has a record on file", id)
	}
	s.warnf("%s leads to the record %s.", id, oneLine(person.Records[0].String()))
	return dossier.Subject{Record: person.Records[0]}, nil
}
