package train

import (
	"context"

	"namesake/app"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	UseRules(ctx context.Context, nameOrText string) error
}

var _ screenDesk = (*app.Desk)(nil)
