package api

import (
	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/train/learn"
	"namesake/matching/record"
)

// The requests that only name the arguments of a method of app.Desk.
type (
	// Text is something typed.
	Text struct {
		Text string `json:"text"`
	}
	// Named names a watchlist or a folder.
	Named struct {
		Name string `json:"name"`
	}
	// InquiryRequest names a check.
	InquiryRequest struct {
		ID string `json:"inquiry_id"`
	}
	// ReferRequest refers a check.
	ReferRequest struct {
		ID   string `json:"inquiry_id"`
		Note string `json:"note,omitempty"`
	}
	// ExportNote is a line for the audit trail.
	ExportNote struct {
		Subject string `json:"subject,omitempty"`
		Detail  string `json:"detail"`
	}
	// ChangesRequest says where to read the change feed from.
	ChangesRequest struct {
		Since string `json:"since,omitempty"`
	}
	// UndoRequest names a decision.
	UndoRequest struct {
		ID string `json:"decision_id"`
	}
	// LinksRequest asks for a graph.
	LinksRequest struct {
		Subject dossier.Subject `json:"subject"`
		Expand  []string        `json:"expand,omitempty"`
	}
	// WhyNotRequest sets an applicant against a record.
	WhyNotRequest struct {
		Applicant record.Applicant `json:"applicant"`
		Record    record.Ref       `json:"record"`
		app.CheckOptions
	}
	// Exam holds questions whose answers are known, and the name for a rule set that is fitted to them.
	Exam struct {
		Name      string           `json:"name,omitempty"`
		Questions []learn.Question `json:"questions,omitempty"`
		app.CheckOptions
	}
	// Editions are whole watchlists.
	Editions struct {
		Watchlists []app.Watchlist `json:"watchlists"`
	}
	// VerifyRequest says whether to repair.
	VerifyRequest struct {
		Repair bool `json:"repair,omitempty"`
	}
	// RevokeRequest names a token.
	RevokeRequest struct {
		ID string `json:"token_id"`
	}
)
