package review

import (
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
)

// option is a choice of a filter, and what it does to a query.
type option struct {
	name  string
	apply func(*queue.Query)
}

func flagged(name, code string) option { return option{name, func(q *queue.Query) { q.Flag = code }} }

var waiting = []queue.State{queue.Open, queue.Taken}

var filterOptions = [][]option{{
	{"To do", func(q *queue.Query) { q.States = waiting }},
	{"Not taken", func(q *queue.Query) { q.States = []queue.State{queue.Open} }},
	{"Mine", func(q *queue.Query) { q.States, q.Mine = waiting, true }},
	{"Overdue", func(q *queue.Query) { q.Overdue = true }},
	{"Due soon", func(q *queue.Query) { q.DueSoon = true }},
	{"Awaiting ID", func(q *queue.Query) { q.States = []queue.State{queue.AwaitingID} }},
	{"Referred", func(q *queue.Query) { q.States, q.Referred = waiting, true }},
	{"Escalated", func(q *queue.Query) { q.States, q.Escalated = waiting, true }},
	{"Closed", func(q *queue.Query) { q.States = []queue.State{queue.Closed} }},
	{"All cases", func(*queue.Query) {}},
}, {
	{"Any reason", func(*queue.Query) {}},
	{"Hold", func(q *queue.Query) { q.AtLeast = answer.Hold }},
	{"High or hold", func(q *queue.Query) { q.AtLeast = answer.High }},
	{"May match", func(q *queue.Query) { q.Verdict = answer.Review }},
	{"Alerts", func(q *queue.Query) { q.Alerts = true }},
	flagged("Ring", queue.RingFlag),
	flagged("Watchlist", risk.WatchlistHit),
	flagged("Fraud closure", risk.FraudClosure),
	flagged("Linked to fraud", risk.FraudLinkedContact),
	flagged("Confirmed fraud", fraud.ConfirmedFraud),
	flagged("Impostor", risk.Impostor),
	flagged("Possible victim", fraud.IdentityMisused),
	flagged("Altered identity", risk.AlteredIdentity),
	flagged("Shared tax ID", risk.SharedTaxID),
	flagged("Shared document", risk.SharedDocument),
	flagged("Shared contact", fraud.SharedContact),
	flagged("Reused ID", fraud.ReusedID),
	flagged("Changing tax ID", fraud.ChangingTaxID),
	flagged("Velocity", risk.Velocity),
	flagged("Guessing", risk.Guessing),
}, {
	{"Worst first", func(*queue.Query) {}},
	{"Newest first", func(q *queue.Query) { q.Order = queue.NewestFirst }},
	{"Oldest first", func(q *queue.Query) { q.Order = queue.OldestFirst }},
	{"Due first", func(q *queue.Query) { q.Order = queue.DueFirst }},
}}
