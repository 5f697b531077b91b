package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// applicantChecker is what the command asks of a store.
type applicantChecker interface {
	Check(ctx context.Context, applicants []record.Applicant, options check.Options) ([]answer.Answer, error)
}

type matchFlags struct {
	file, whyNot   string
	text, corrects string
	out, purpose   string
	practice, full bool
	files          fileFlags
	checks         checkFlags
	// typed holds the values of each of the applicant's fields.
	typed map[string]*textValues
}

func matchCommand(s *shell) *cobra.Command {
	f := matchFlags{typed: map[string]*textValues{}}
	command := &cobra.Command{
		Use:   "match",
		Short: "Check an applicant, or each row of a file",
		Long: `Match finds who on file is the applicant, explains why, and flags what should worry the bank.
Give whatever you know; --address, --phone, --email and --document may be repeated. Typed dates are
month-first unless --date-order says otherwise. The exit status is 0 whatever the verdict.`,
		Example: `  namesake match --name "Bob Smith" --dob 12/11/1978 --phone 702-919-1300
  namesake match --company "Acme Tools LLC" --tax-id 84-1234567 --json
  namesake match --name "Bob Smith" --dob 12/11/1978 --why-not BANK03/R12
  namesake match --text license.txt --tax-id 531-27-6408
  namesake match --file applicants.csv --out answers.xlsx
  namesake match --file applicants.csv --practice --json > answers.jsonl`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return wrongUsage(`every value needs its flag, and quotes if it has spaces: ` +
					`--name "Bob Smith", --file applicants.csv`)
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error { return s.match(command.Context(), &f) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	for _, field := range intake.ApplicantFields() {
		f.typed[field.Name] = new(textValues)
		flags.Var(f.typed[field.Name], strings.ReplaceAll(field.Name, "_", "-"), field.Help)
	}
	flags.StringVar(&f.file, "file", "", "check each row of this `FILE`; - is standard input")
	flags.StringVar(&f.text, "text", "", "read a scanned ID or a pasted block from this `FILE`; - is standard input")
	flags.StringVar(&f.out, "out", "", "save the answers to --file as this .xlsx or .csv `FILE`")
	flags.BoolVar(&f.practice, "practice", false, "a practice check, which does not count as an application")
	flags.StringVar(&f.purpose, "purpose", "",
		"the `REASON` for looking: account_opening (default), account_review, fraud_investigation or written_instruction")
	flags.StringVar(&f.corrects, "corrects", "", "replace this mistyped check, by its `INQUIRY_ID`")
	flags.BoolVar(&f.full, "full", false, "show every person and record, and with --file every answer, in full")
	flags.BoolVar(&s.arithmetic, "arithmetic", false, "show how each score adds up, and with --file every answer")
	flags.StringVar(&f.whyNot, "why-not", "", "say which step lost the record `SOURCE/RECORD_ID`, in place of the answer")
	f.checks.addTo(command)
	f.files.addTo(command)
	return command
}

// textValues is a flag that may be repeated, and that help shows as plain text.
type textValues []string

func (t *textValues) String() string { return strings.Join(*t, ", ") }
func (t *textValues) Type() string   { return "TEXT" }

func (t *textValues) Set(value string) error {
	*t = append(*t, value)
	return nil
}

func (f *matchFlags) values(group intake.Group) []record.Column {
	var values []record.Column
	for _, field := range intake.ApplicantFields() {
		for _, value := range *f.typed[field.Name] {
			if field.Group == group {
				values = append(values, record.Column{Name: field.Name, Value: value})
			}
		}
	}
	return values
}

func (s *shell) match(ctx context.Context, f *matchFlags) error {
	reading, err := f.files.options(ctx, s, true)
	if err != nil {
		return err
	}
	identity, application := f.values(intake.Identity), f.values(intake.Application)
	switch {
	case f.file+f.text == "" && len(identity) == 0:
		return wrongUsage("say who to check, with --name, --dob, --tax-id and the like, or give --text or --file")
	case f.file != "" && f.text != "":
		return wrongUsage("give either --file or --text, not both")
	case f.file != "" && (len(identity) > 0 || slices.ContainsFunc(application, isOneApplicants)):
		return wrongUsage("give either --file or an applicant's details, not both")
	case f.file == "" && f.out != "":
		return wrongUsage("--out saves the answers to a file of applicants, so it needs --file")
	case f.file != "" && f.whyNot != "":
		return wrongUsage("--why-not takes one applicant's details, not --file")
	}
	options, err := f.checks.options(ctx)
	if err != nil {
		return err
	}
	options.Practice, options.Corrects = f.practice, f.corrects
	options.Purpose = purpose.Purpose(strings.ReplaceAll(f.purpose, "-", "_"))
	if err := options.Purpose.Validate(); err != nil {
		return wrongUsage("%v, not %q", err, f.purpose)
	}
	if f.file != "" {
		reading.Defaults = application
		return s.matchFile(ctx, f, reading, options)
	}
	applicant, err := s.applicantOf(f.text, append(identity, application...), reading)
	if err != nil {
		return err
	}
	if f.whyNot != "" {
		if _, id, found := strings.Cut(f.whyNot, "/"); !found || id == "" {
			return wrongUsage("--why-not takes SOURCE/RECORD_ID, such as BANK03/R12")
		}
		return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
			return s.whyNot(ctx, desk, applicant, f.whyNot, options)
		})
	}
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		return s.matchOne(ctx, desk, applicant, options, f.full)
	})
}

// isOneApplicants is false of the values that may stand for every row of a file.
func isOneApplicants(value record.Column) bool {
	return !slices.Contains([]string{"bank", "branch", "applied_at", "application_id"}, value.Name)
}

func (s *shell) matchOne(
	ctx context.Context, desk applicantChecker, applicant record.Applicant, options check.Options, full bool,
) error {
	answers, err := desk.Check(ctx, []record.Applicant{applicant}, options)
	if err != nil {
		return err
	}
	result := &answers[0]
	problems := result.Problems
	if !s.json && result.Error == "" {
		problems = result.OtherProblems() // The rest are printed with the answer.
	}
	for _, problem := range problems {
		s.warnf("%s: %s", problem.Column, problem.Cause)
	}
	switch {
	case s.json:
		err = s.printJSON(result)
	case result.Error == "":
		err = s.answerPage(full).answer(&applicant, result).flush()
	}
	if err == nil && result.Error != "" {
		return errors.New(result.Error)
	}
	return err
}
