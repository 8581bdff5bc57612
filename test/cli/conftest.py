import pytest

from tensor_tracker_ros.cli.main import main


@pytest.fixture
def command(capsys):
    """Runs `tensor-tracker`, and gives its exit code, standard output and standard error."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run
