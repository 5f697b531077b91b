package cli

import (
	"context"
	"sync"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"namesake/app/serve/connect"
	"namesake/app/serve/login"
)

// openBrowser may return only when the browser closes.
var openBrowser = func(address string) error {
	quietBrowser()
	return browser.OpenURL(address)
}

var quietBrowser = sync.OnceFunc(func() { browser.Stdout, browser.Stderr = nil, nil })

func loginCommand(s *shell) *cobra.Command {
	var noBrowser bool
	command := &cobra.Command{
		Use:   "login",
		Short: "Sign in to a service through your browser",
		Long: `Login opens your organization's sign-in page, and waits for five minutes. The sign-in is remembered for
that service alone and renewed as you work, so that later commands and the window need no token.`,
		Example: "  export NAMESAKE_STORE=https://namesake.example:8742\n  namesake login",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return s.login(command.Context(), noBrowser) },
	}
	command.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address of the sign-in page")
	return command
}

// service returns the URL of the service that the flags or the environment name.
func (s *shell) service() (string, error) {
	if location := s.storeOptions().Location; connect.IsService(location) {
		return location, nil
	}
	return "", wrongUsage("name the service with --store or NAMESAKE_STORE, as in --store https://namesake.example:8742")
}

func (s *shell) login(ctx context.Context, noBrowser bool) error {
	service, err := s.service()
	if err != nil {
		return err
	}
	grant, err := login.SignIn(ctx, service, func(address string) {
		opening := "Sign in with your browser. If none opens, go to this address on this machine:"
		if noBrowser {
			opening = "To sign in, go to this address in a browser on this machine:"
		} else {
			go func() { _ = openBrowser(address) }() // The address is printed in any case.
		}
		s.warnf("%s\n\n  %s\n\nWaiting for the sign-in. Press Ctrl+C to cancel.", opening, address)
	})
	if err != nil {
		return err
	}
	if options := s.storeOptions(); options.Token != "" || options.TokenFile != "" {
		s.warnf("A token in NAMESAKE_TOKEN or --token-file is used in place of the sign-in, for as long as you give one.")
	}
	return s.printResult(grant, oneLine("Signed in as "+grant.String()+"."))
}

func logoutCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "logout",
		Short:   "Sign out of a service",
		Long:    "Logout forgets your sign-in to a service, and any token that the window remembers for it.",
		Example: "  namesake logout --store https://namesake.example:8742",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			service, err := s.service()
			if err != nil {
				return err
			}
			out, err := connect.SignOut(command.Context(), service)
			if err != nil {
				return err
			}
			if out.Warning != "" {
				s.warnf("%s", out.Warning)
			}
			if !out.Forgotten {
				return s.printResult(out, "You were not signed in.")
			}
			return s.printResult(out, "Signed out.")
		},
	}
}
