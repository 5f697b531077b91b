package train

import (
	"context"

	"namesake/app"
	"namesake/app/check"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	UseRules(ctx context.Context, nameOrText string) error
	OwnRules(ctx context.Context) (check.OwnRules, error)
	PutRulesBack(ctx context.Context) (check.OwnRules, error)
}

var _ screenDesk = (*app.Desk)(nil)
