"""Emails, mailboxes, saved web pages and Outlook messages."""
