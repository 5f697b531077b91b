package service

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"namesake/app"
)

const (
	headerTimeout = 5 * time.Second
	// transferTimeout is for a whole request, and for each part of a response.
	transferTimeout = time.Minute
	idleTimeout     = 2 * time.Minute
	// closingTimeout is how long the requests under way have to finish.
	closingTimeout  = 30 * time.Second
	longestHeader   = 16 << 10
	mostConnections = 4096
)

// ErrNeedsTLS says that an address can be reached from other machines.
var ErrNeedsTLS = errors.New("any address but loopback needs TLS: give --tls-cert and --tls-key")

// Listen opens an address, and returns its URL. Without a certificate's and a key's file, it must be on loopback.
func Listen(address, certFile, keyFile string) (_ net.Listener, url string, _ error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, "", err
	}
	secure := certFile != "" || keyFile != ""
	var certificate tls.Certificate
	if secure {
		certificate, err = tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return nil, "", fmt.Errorf("reading the TLS certificate and key: %w", err)
		}
	} else if !resolved.IP.IsLoopback() {
		return nil, "", ErrNeedsTLS
	}
	plain, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, "", err
	}
	listener := netutil.LimitListener(plain, mostConnections)
	if !secure {
		return listener, "http://" + listener.Addr().String(), nil
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	return tls.NewListener(listener, config), "https://" + listener.Addr().String(), nil
}

// Serve answers on a listener until ctx ends, and then finishes the requests under way.
func Serve(ctx context.Context, listener net.Listener, desk *app.Desk, options Options) error {
	server := &http.Server{
		Handler:           Handler(desk, options),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       transferTimeout,
		WriteTimeout:      transferTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    longestHeader,
	}
	if options.Log != nil {
		server.ErrorLog = slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn)
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	closing, cancel := context.WithTimeout(context.Background(), closingTimeout)
	defer cancel()
	if err := server.Shutdown(closing); err != nil {
		return errors.Join(fmt.Errorf("some requests were still unanswered after %v", closingTimeout), server.Close())
	}
	return nil
}
