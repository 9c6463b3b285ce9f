"""The routes of replays, reviews and puzzles."""

from fastapi import APIRouter

router = APIRouter()
