"""Getting an account back without its password: by a recovery code, or by a link sent to its e-mail address."""
