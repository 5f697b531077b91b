package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// decider is what this file's commands ask of a store.
type decider interface {
	Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	Decide(ctx context.Context, request decision.Request) (decision.Decision, error)
	Undo(ctx context.Context, decisionID string) (decision.Decision, error)
}

const subjectHelp = "A SUBJECT is the ID of a case, a ring or an inquiry, or a record as SOURCE/RECORD_ID."

func subjectOf(text string) dossier.Subject {
	if source, id, isRecord := strings.Cut(text, "/"); isRecord {
		return dossier.Subject{Record: record.Ref{Source: source, ID: id}}
	}
	return dossier.Subject{ID: text}
}

func refsOf(texts []string) (refs []record.Ref, _ error) {
	for _, text := range texts {
		subject := subjectOf(text)
		if subject.ID != "" {
			return nil, wrongUsage("name a record as SOURCE/RECORD_ID, such as BANK03/R12")
		}
		refs = append(refs, subject.Record)
	}
	return refs, nil
}

// ruling is a decision as the command line states it.
type ruling struct {
	answer.Ruling
	subject     dossier.Subject
	records     []record.Ref
	entry, note string
	override    bool
}

func decideCommand(s *shell) *cobra.Command {
	var r ruling
	command := &cobra.Command{
		Use:   "decide same|different|unsure|impostor SUBJECT [SOURCE/RECORD_ID...]",
		Short: "Rule on whether an applicant or a record is the person of some records",
		Long: `Decide makes a ruling that every later check honors, until it is undone or the name, birth date or ID number
of one of its records changes. Name all of the person's records, as "namesake show" lists them.
"Impostor" says that the subject is using that person's identity: the subject is held, their phone, email and address
are flagged in every later check, and the person keeps their file. A ruling that lifts a hold needs --note.
` + subjectHelp,
		Example: `  namesake decide same CASE_ID BANK03/R12 BANK07/R5 --note "Seen with a passport."
  namesake decide different BANK03/R12 BANK03/R13 --note "A father and his son."
  namesake decide impostor CASE_ID BANK03/R12 --note "The customer says that she never applied."
  namesake decide different CASE_ID --watchlist-entry "OFAC SDN/7494" --note "Born in Ohio, 30 years later."`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) (err error) {
			r.Ruling, r.subject = answer.Ruling(args[0]), subjectOf(args[1])
			if !slices.Contains(answer.RulingsOnPairs, r.Ruling) {
				return wrongUsage("a ruling is same, different, unsure or impostor")
			}
			if (len(args) == 2) == (r.entry == "") {
				return wrongUsage("name either some records or a --watchlist-entry")
			}
			r.records, err = refsOf(args[2:])
			if err != nil {
				return err
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.decide(ctx, desk, &r)
			})
		},
	}
	command.Flags().StringVar(&r.entry, "watchlist-entry", "", "the `ID` of a watchlist entry that the subject is not")
	command.Flags().StringVar(&r.note, "note", "", "the reason, as `TEXT`")
	command.Flags().BoolVar(&r.override, "override", false, "overrule an earlier decision on the same pair")
	return command
}

func (s *shell) decide(ctx context.Context, desk decider, r *ruling) error {
	file, err := desk.Dossier(ctx, r.subject)
	if err != nil {
		return err
	}
	if file.IsRing() {
		return errors.New("a ruling is about one applicant: name one of the ring's inquiries, which `namesake show` lists")
	}
	hits := slices.Concat(file.Now.Watchlist.Hits, file.Now.Watchlist.Cleared)
	if r.entry != "" && !slices.ContainsFunc(hits, func(hit answer.Hit) bool { return hit.EntryID == r.entry }) {
		return fmt.Errorf("%s has no hit on a watchlist entry %q", file.Name(), r.entry)
	}
	request := file.Request(r.Ruling, r.note, r.records...)
	request.Entry = r.entry
	if !r.override {
		request.Seen = nil
	}
	made, err := desk.Decide(ctx, request)
	if errors.Is(err, app.ErrConflict) {
		return fmt.Errorf("%w; --override overrules that", err)
	}
	if errors.Is(err, decision.ErrNeedsReason) {
		return fmt.Errorf("%w; give it with --note", err)
	}
	if err != nil {
		return err
	}
	return s.printResult(&made, oneLine(made.String())+"\nTo take it back: namesake undo "+made.ID)
}

func undoCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "undo DECISION_ID",
		Short:   "Take back a decision, or lift a dispute",
		Long:    `Undo restores whatever stood before the decision. "namesake show" lists the IDs of those that stand.`,
		Example: "  namesake undo DECISION_ID",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.undo(ctx, desk, args[0])
			})
		},
	}
}

func (s *shell) undo(ctx context.Context, desk decider, id string) error {
	undone, err := desk.Undo(ctx, id)
	if err != nil {
		return err
	}
	return s.printResult(&undone, "Undone: "+oneLine(undone.String()))
}
