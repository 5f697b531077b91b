package api

import (
	"namesake/app/casework/approval"
	"namesake/app/serve/access"
)

// ownProposal is one by the bank's own investigators, since the desk shows it no other. The reply is left out unless
// one of them wrote it, since it is free text by someone who may see everything.
func ownProposal(p *approval.Proposal) approval.Proposal {
	shown := approval.Proposal{
		ID: p.ID, Kind: p.Kind, State: p.State, By: p.By, Bank: p.Bank, At: p.At, Says: p.Says, Note: p.Note, Holds: p.Holds,
		Case: p.Case, Inquiry: p.Inquiry, Record: p.Record, MayApprove: p.MayApprove, Mine: p.Mine,
		SettledAt: p.SettledAt,
	}
	if p.SettledByMember {
		shown.SettledBy, shown.Reply, shown.SettledByMember = p.SettledBy, p.Reply, true
	} else if p.SettledBy != "" {
		shown.SettledBy = access.Staff
	}
	return shown
}
