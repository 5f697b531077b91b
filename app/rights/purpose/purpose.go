// Package purpose names the reasons for which a person's file may be looked at (15 USC 1681b).
package purpose

import (
	"cmp"
	"errors"
	"slices"

	"namesake/matching/words"
)

// Purpose is why someone looked. Stores keep these words.
type Purpose string

// The purposes.
const (
	AccountOpening     Purpose = "account_opening"
	AccountReview      Purpose = "account_review"
	FraudInvestigation Purpose = "fraud_investigation"
	WrittenInstruction Purpose = "written_instruction"
	// ConsumerRequest is an agent's, who is answering a consumer. No check has it.
	ConsumerRequest Purpose = "consumer_request"
)

// OfChecks lists the purposes that a check may have, the default first.
var OfChecks = []Purpose{AccountOpening, AccountReview, FraudInvestigation, WrittenInstruction}

// ErrUnknown says that a check gave a purpose that is none of OfChecks.
var ErrUnknown = errors.New(
	"a check's purpose is account_opening, account_review, fraud_investigation or written_instruction")

// OrDefault returns AccountOpening in place of no purpose.
func (p Purpose) OrDefault() Purpose { return cmp.Or(p, AccountOpening) }

// Validate refuses a purpose that no check may have.
func (p Purpose) Validate() error {
	if !slices.Contains(OfChecks, p.OrDefault()) {
		return ErrUnknown
	}
	return nil
}

// Phrase returns the purpose in words that fit after "for".
func (p Purpose) Phrase() string {
	switch p {
	case WrittenInstruction:
		return "the consumer's written instruction"
	case ConsumerRequest:
		return "a consumer's request"
	}
	return words.Phrase(p)
}
