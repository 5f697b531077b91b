package cli

import (
	"context"
	"errors"
	"log/slog"
	"runtime"

	"github.com/spf13/cobra"

	"namesake/app/serve/api"
	"namesake/app/serve/connect"
	"namesake/app/serve/service"
	"namesake/app/serve/signon"
)

type serveFlags struct {
	listen, certFile, keyFile string
	rate                      int
	document                  bool
}

func serveCommand(s *shell) *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve member banks over HTTP",
		Long: `Serve answers whoever has signed in or holds a token, and shows each only what their role may see.
While it runs, other commands and the window reach a local store through it. An interrupt or SIGTERM
finishes the requests in hand.`,
		Example: `  namesake serve
  namesake serve --listen :8742 --tls-cert service.pem --tls-key service.key
  namesake serve --openapi > openapi.json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			switch {
			case f.document:
				document, err := api.Document()
				if err == nil {
					_, err = s.stdout.Write(append(document, '\n'))
				}
				return err
			case (f.certFile == "") != (f.keyFile == ""):
				return wrongUsage("give both --tls-cert and --tls-key, or neither")
			case f.rate < 1:
				return wrongUsage("--rate is at least 1")
			}
			return s.serve(command.Context(), &f)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8742", "the `ADDRESS`; any but loopback needs TLS")
	flags.StringVar(&f.certFile, "tls-cert", "", "the certificate chain's PEM `FILE`")
	flags.StringVar(&f.keyFile, "tls-key", "", "the private key's PEM `FILE`")
	flags.IntVar(&f.rate, "rate", service.UsualRate, "allow each token `N` checks or other requests a second")
	flags.BoolVar(&f.document, "openapi", false, "print the OpenAPI document, and stop")
	return command
}

func (s *shell) serve(ctx context.Context, f *serveFlags) error {
	defer collectForChecks()()
	listener, url, err := service.Listen(f.listen, f.certFile, f.keyFile)
	if errors.Is(err, service.ErrNeedsTLS) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Serving closes it, if it gets that far.
	desk, err := connect.Hold(ctx, s.storeOptions())
	if err != nil {
		return err
	}
	grants, err := desk.ListTokens(ctx)
	var signOn signon.Settings
	if err == nil {
		signOn, err = desk.SignOn(ctx)
	}
	if err == nil && s.json {
		err = s.printJSON(map[string]string{"url": url})
	}
	if err != nil {
		return closeAfter(desk, err)
	}
	s.warnf("Serving at %s", url)
	if len(grants) == 0 && signOn.Issuer == "" {
		s.warnf("Nobody has a token yet. Make one with: namesake token add --role officer --bank NAME USER")
	}
	// With so little in use, the collector would otherwise run every few dozen checks. Pages that are never
	// touched take no memory, and unlike a higher GOGC this adds nothing to the peak of a load.
	const leastHeap = 32 << 20
	defer runtime.KeepAlive(make([]byte, leastHeap))
	log := slog.New(slog.NewTextHandler(s.stderr, nil))
	if s.useLog != nil {
		s.useLog(log)
	}
	return closeAfter(desk, service.Serve(ctx, listener, desk, service.Options{Rate: f.rate, Log: log}))
}
