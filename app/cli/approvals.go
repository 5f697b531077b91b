package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/matching/marks"
	"namesake/matching/words"
)

// approver is what this file's commands ask of a store.
type approver interface {
	Approvals(ctx context.Context, query approval.Query) ([]approval.Proposal, error)
	Approve(ctx context.Context, id, note string) (approval.Proposal, error)
	Reject(ctx context.Context, id, note string) (approval.Proposal, error)
}

// mostChangesListed keeps a fitted rule set, which changes hundreds of numbers, from burying the other proposals.
const mostChangesListed = 10

func approvalsCommand(s *shell) *cobra.Command {
	var query approval.Query
	command := &cobra.Command{
		Use:   "approvals [PROPOSAL_ID]",
		Short: "List the changes that wait for a second person",
		Long: `On a store with more than one user, lifting a hold or putting rules to use takes two people. The first one's
command makes a proposal and changes nothing. Approvals lists the proposals that wait, or shows one in full.`,
		Example: "  namesake approvals\n  namesake approvals --all",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listApprovals(ctx, desk, query, args)
			})
		},
	}
	command.Flags().BoolVar(&query.All, "all", false, "also list those that were settled in the last 30 days")
	return command
}

func (s *shell) listApprovals(ctx context.Context, desk approver, query approval.Query, ids []string) error {
	inFull := len(ids) > 0
	query.All = query.All || inFull
	proposals, err := desk.Approvals(ctx, query)
	if err != nil {
		return err
	}
	if inFull {
		proposals = slices.DeleteFunc(proposals, func(p approval.Proposal) bool { return p.ID != ids[0] })
	}
	switch {
	case len(proposals) == 0 && inFull:
		return approval.ErrUnknown
	case len(proposals) == 0:
		s.warnf("Nothing waits for approval.")
	}
	return printEach(s, proposals, func(p *approval.Proposal) string { return describeProposal(p, inFull) })
}

func describeProposal(p *approval.Proposal, inFull bool) string {
	lines := []string{
		words.Join(p.ID, p.Standing(), "proposed by "+p.By+" on "+words.Moment(p.At)),
		p.Says, p.Effect(), words.Labelled("Note:", p.Note), words.Labelled("Reply:", p.Reply),
	}
	if p.Case != "" {
		lines = append(lines, "To see the case: namesake show "+p.Case)
	}
	for i, line := range lines {
		lines[i] = oneLine(line)
	}
	if p.Rules != nil {
		lines = append(lines, describeRulesProposed(p, inFull)...)
	}
	return words.JoinWith("\n  ", lines...)
}

func describeRulesProposed(p *approval.Proposal, inFull bool) []string {
	lines := []string{words.Labelled("WARNING:", p.Rules.Warning)}
	if test := p.Rules.Test; test != nil {
		const columns = "  %-14s %8s %8s %11s"
		row := func(name string, n marks.Tally) string {
			return fmt.Sprintf(columns, name, words.Number(n.Wrong), words.Number(n.Missed), words.Number(n.Reviews))
		}
		lines = append(lines, oneLine(test.String()), fmt.Sprintf(columns, "", "Wrong", "Missed", "For review"),
			row("These rules", test.Proposed), row("Rules in use", test.InUse))
	}
	lines = append(lines, "It changes "+words.Count(len(p.Rules.Changes), "setting")+":")
	for i, change := range p.Rules.Changes {
		if i == mostChangesListed && !inFull {
			return append(lines, "To see them all: namesake approvals "+p.ID)
		}
		lines = append(lines, "  "+oneLine(change.String()))
	}
	return lines
}

func approveCommand(s *shell) *cobra.Command {
	return replyCommand(s, approver.Approve, &cobra.Command{
		Use:   "approve PROPOSAL_ID",
		Short: "Approve someone else's proposal, which carries it out",
		Long: `Approve carries out exactly what was proposed, under both names. It is refused if the matter has changed
since. "namesake approvals" lists what waits.`,
		Example: `  namesake approve PROPOSAL_ID --note "I have seen the passport too."`,
	})
}

func rejectCommand(s *shell) *cobra.Command {
	return replyCommand(s, approver.Reject, &cobra.Command{
		Use:     "reject PROPOSAL_ID",
		Short:   "Reject someone else's proposal, or withdraw your own",
		Long:    "Reject ends a proposal, and changes nothing else. Someone else's needs --note.",
		Example: `  namesake reject PROPOSAL_ID --note "The birth date is the listed one."`,
	})
}

type replyFunc func(desk approver, ctx context.Context, id, note string) (approval.Proposal, error)

func replyCommand(s *shell, reply replyFunc, command *cobra.Command) *cobra.Command {
	var note string
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			settled, err := reply(desk, ctx, args[0], note)
			if err != nil {
				return err
			}
			return s.printResult(&settled, oneLine(settled.Result()))
		})
	}
	command.Flags().StringVar(&note, "note", "", "the reason, as `TEXT`")
	return command
}

// reportWaiting ends a command whose change was only proposed.
func (s *shell) reportWaiting(waiting *approval.Waiting) int {
	result := map[string]any{"state": approval.Pending, "approval_id": waiting.ID, "message": waiting.Error()}
	err := s.printResult(result, "Nothing has changed yet. This store has several users, so a second person must approve."+
		"\nThey can do so in the window, or with: namesake approve "+waiting.ID+
		"\nTo withdraw it: namesake reject "+waiting.ID)
	if err != nil {
		s.warnf("namesake: %v", err)
	}
	return exitWaiting
}
